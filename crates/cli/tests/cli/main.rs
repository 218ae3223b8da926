//! Runs the real binary as a user would, each test in a folder of its own.
#![cfg(unix)]

mod burrs;
mod check;
mod checkpoints;
mod cluster;
mod costs;
mod designs;
mod docs;
mod engines;
mod finding;
mod force;
mod frequencies;
mod input;
mod marks;
mod matrix;
mod memory;
mod output;
mod programs;
mod questions;
mod schedules;
mod scratch;
mod slurm;
mod stopping;
mod stored;
mod studio;
mod sudoku;
mod terminal;
mod tilings;
mod usage;

//! How much memory this process can have.

use exact_cover::Solver;

/// The least of the machine's memory, its control group's and `ulimit`'s, in bytes.
#[cfg(target_os = "linux")]
pub fn limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let set = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    set.into_iter().chain([physical_and_swap()]).flatten().min()
}

/// The same without the address space that the process has taken, which a host such as Python may
/// have filled.
pub fn left() -> Option<u64> {
    left_by_ulimit().into_iter().chain(limit()).min()
}

/// The cap on memo tables unless one is given. Past `ulimit`, an allocation would end the process.
pub fn usual_cap() -> usize {
    let half = left_by_ulimit().and_then(|left| usize::try_from(left / 2).ok());
    half.map_or(Solver::DEFAULT_MEMORY, |half| half.min(Solver::DEFAULT_MEMORY))
}

#[cfg(target_os = "linux")]
fn left_by_ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let left = |(resource, key): (_, &str)| {
        let limit = getrlimit(resource).current?;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let taken = status.lines().find_map(|line| line.strip_prefix(key)?.strip_suffix("kB"));
        let taken: u64 = taken.and_then(|text| text.trim().parse().ok()).unwrap_or(0);
        Some(limit.saturating_sub(taken << 10))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
fn left_by_ulimit() -> Option<u64> {
    None
}

#[cfg(target_os = "linux")]
fn physical_and_swap() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, id) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let this = ProcessesToUpdate::Some(&[id]);
    system.refresh_processes_specifics(this, false, ProcessRefreshKind::nothing());
    let group = system.process(id)?.cgroup_limits();
    let physical = group.map_or(system.total_memory(), |group| group.total_memory);
    (physical > 0).then(|| physical.saturating_add(system.total_swap()))
}

/// Other systems add swap space as it is needed.
#[cfg(not(target_os = "linux"))]
pub fn limit() -> Option<u64> {
    None
}

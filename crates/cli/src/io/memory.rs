//! How much memory this process can have.

/// The least of the machine's memory, its control group's and `ulimit`'s, in bytes.
#[cfg(target_os = "linux")]
pub fn limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let set = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    set.into_iter().chain([physical_and_swap()]).flatten().min()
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

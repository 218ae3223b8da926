//! Items, as Python and a pickle give them.

use exact_cover::ProblemBuilder;

/// The least and the most uses of a primary item, or nothing for a secondary one.
pub type Bounds = Option<(u32, u32)>;

pub fn add_item(builder: &mut ProblemBuilder, name: String, bounds: Bounds) {
    let item = match bounds {
        Some((least, most)) => builder.primary_between(least..=most),
        None => builder.secondary(),
    };
    builder.name_item(item, name);
}

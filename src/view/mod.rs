//! Where the table is in a window and, with the feature `view`, the sprites that show it.

#[cfg(feature = "view")]
pub(crate) mod sprites;
mod viewport;

#[cfg(feature = "view")]
pub use self::sprites::TableViewPlugin;
pub use self::viewport::{TableView, Viewpoint};

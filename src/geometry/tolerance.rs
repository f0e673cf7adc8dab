//! Every tolerance of the geometry, in millimetres, from the finest to the coarsest.

/// Surfaces this close are flush; a deeper overlap is depenetrated.
///
/// It must stay well above the rounding of a coordinate of 100,000 (1.5e-11), or a ball that has
/// just been swept to a wall would not be found on it.
pub(crate) const FLUSH: f64 = 1e-8;

/// A path that dips no deeper than this into a wall misses it.
///
/// It must stay well above [`FLUSH`], or a rolling ball would trip on the joints of a straight
/// wall, and below one tick's fall, or a resting ball would sink instead of stopping.
pub(crate) const GRAZE: f64 = 1e-6;

/// When a ball makes a contact, everything else this near takes part in it.
///
/// Smaller, and the balls of a heap keep losing and finding their supports. Larger, and they
/// visibly hover.
pub(crate) const CONTACT_MARGIN: f64 = 1e-3;

/// How far a turning flipper or another ball may press into a ball before the two are parted.
///
/// Smaller costs more contacts in a tick. It must stay under the promised 0.01 mm.
pub(crate) const LINEAR_SLOP: f64 = 4e-3;

/// How far the segments of a flattened curve may stray from it.
pub(crate) const CURVE: f64 = 0.01;

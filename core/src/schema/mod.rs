//! JSON Schema as tools use it: references, combinators and cycles.

mod parameters;
mod resolve;
mod shape;

pub use parameters::{Parameter, Parameters};
pub use resolve::Resolver;
pub use shape::{Shape, Types};

//! JSON Schema as tools use it: references, combinators and cycles.

mod dialect;
mod keyword;
mod parameters;
mod pattern;
mod references;
mod resolve;
mod shape;
mod validity;
mod walk;

pub use dialect::Dialects;
pub use keyword::{Form, Keyword, Keywords};
pub use parameters::{Parameter, Parameters};
pub use pattern::Pattern;
pub use references::References;
pub use resolve::Resolver;
pub use shape::{Shape, Types};
pub use validity::{Fault, Flaw, Scalar, flaws, number};
pub use walk::{SchemaNode, is_schema};

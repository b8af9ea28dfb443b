//! Tests of the protocol's types.

mod manual;
mod stored;

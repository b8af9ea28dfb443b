//! The parameters of a function that scripts call, declared with [`params!`].

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Param {
    pub name: &'static str,
    /// As the Lua language server writes it.
    pub lua_type: &'static str,
    pub kind: ParamKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParamKind {
    /// Nil is an error.
    Required,
    /// Scripts are meant to pass it, but nil is allowed, so that they can pass on a result without
    /// testing it. Its type ends in `?` or is `any`.
    MaybeNil,
    /// It may be left out.
    Optional,
}

#[derive(Clone, Copy)]
pub struct Signature {
    pub params: &'static [Param],
    /// The same parameters as editors and messages show them: `name: type, optional?: type`.
    pub text: &'static str,
}

impl Signature {
    pub const EMPTY: Signature = Signature {
        params: &[],
        text: "",
    };
}

/// Makes a [`Signature`] of one or more parameters, each written as `required(name, type)`,
/// `maybe_nil(name, type)` or `optional(name, type)`. [`ParamKind`] explains the three.
///
/// It is a macro so that the text can be put together at compile time.
macro_rules! params {
    (@kind required) => { $crate::engine::lua::signature::ParamKind::Required };
    (@kind maybe_nil) => { $crate::engine::lua::signature::ParamKind::MaybeNil };
    (@kind optional) => { $crate::engine::lua::signature::ParamKind::Optional };

    (@text optional($name:literal, $type:literal)) => { concat!($name, "?: ", $type) };
    (@text $kind:ident($name:literal, $type:literal)) => { concat!($name, ": ", $type) };
    (@text $kind:ident $first:tt, $($rest:tt)+) => {
        concat!(params!(@text $kind $first), ", ", params!(@text $($rest)+))
    };

    ($($kind:ident($name:literal, $type:literal)),+ $(,)?) => {
        $crate::engine::lua::signature::Signature {
            params: &[$($crate::engine::lua::signature::Param {
                name: $name,
                lua_type: $type,
                kind: params!(@kind $kind),
            }),+],
            text: params!(@text $($kind($name, $type)),+),
        }
    };
}

pub(super) use params;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_marks_only_optional_parameters() {
        let signature = params![
            required("to", "Player"),
            maybe_nil("card", "Card?"),
            optional("count", "integer"),
        ];
        assert_eq!(signature.text, "to: Player, card: Card?, count?: integer");
        let kinds: Vec<ParamKind> = signature.params.iter().map(|param| param.kind).collect();
        let expected = [
            ParamKind::Required,
            ParamKind::MaybeNil,
            ParamKind::Optional,
        ];
        assert_eq!(kinds, expected);
    }
}

use indexmap::IndexMap;

/// JSONata's functions, without their `$`.
#[rustfmt::skip]
pub const FUNCTIONS: &[&str] = &[
    "abs", "append", "assert", "average", "base64decode", "base64encode", "boolean", "ceil", "contains", "count",
    "decodeUrl", "decodeUrlComponent", "distinct", "each", "encodeUrl", "encodeUrlComponent", "error", "eval",
    "exists", "filter", "floor", "formatBase", "formatInteger", "formatNumber", "fromMillis", "join", "keys",
    "length", "lookup", "lowercase", "map", "match", "max", "merge", "millis", "min", "not", "now", "number", "pad",
    "parseInteger", "power", "random", "reduce", "replace", "reverse", "round", "shuffle", "sift", "single", "sort",
    "split", "spread", "sqrt", "string", "substring", "substringAfter", "substringBefore", "sum", "toMillis", "trim",
    "type", "uppercase", "zip",
];

/// The variables that a field may use, each with its members. `None` means that only a run can tell.
#[derive(Clone, Debug, Default)]
pub struct Names(IndexMap<&'static str, Option<Vec<String>>>);

impl Names {
    pub fn add<T: ToString>(&mut self, variable: &'static str, members: impl IntoIterator<Item = T>) {
        let known = self.0.entry(variable).or_default().get_or_insert_default();
        known.extend(members.into_iter().map(|member| member.to_string()));
    }

    pub fn add_open(&mut self, variable: &'static str) {
        self.0.insert(variable, None);
    }

    /// Every variable and every `variable.member`.
    pub fn all(&self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|(variable, members)| {
            let members = members.iter().flatten().map(move |member| format!("{variable}.{member}"));
            std::iter::once(variable.to_string()).chain(members)
        })
    }

    /// How much of `path` it takes to name something that does not exist.
    pub(crate) fn first_unknown(&self, path: &[String]) -> Option<usize> {
        match (self.0.get(path.first()?.as_str()), path.get(1)) {
            (None, _) => Some(1),
            (Some(Some(members)), Some(member)) if !members.contains(member) => Some(2),
            _ => None,
        }
    }
}

use indexmap::IndexMap;

/// JSONata's functions, without their `$`, and their parameters.
pub const FUNCTIONS: &[(&str, &str)] = &[
    ("abs", "number"),
    ("append", "list, more"),
    ("assert", "condition, message"),
    ("average", "numbers"),
    ("base64decode", "text"),
    ("base64encode", "text"),
    ("boolean", "value"),
    ("ceil", "number"),
    ("contains", "text, pattern"),
    ("count", "list"),
    ("decodeUrl", "text"),
    ("decodeUrlComponent", "text"),
    ("distinct", "list"),
    ("each", "object, function"),
    ("encodeUrl", "text"),
    ("encodeUrlComponent", "text"),
    ("error", "message"),
    ("eval", "text"),
    ("exists", "value"),
    ("filter", "list, function"),
    ("floor", "number"),
    ("formatBase", "number, radix"),
    ("formatInteger", "number, picture"),
    ("formatNumber", "number, picture"),
    ("fromMillis", "millis, picture"),
    ("join", "texts, separator"),
    ("keys", "object"),
    ("length", "text"),
    ("lookup", "object, name"),
    ("lowercase", "text"),
    ("map", "list, function"),
    ("match", "text, regex"),
    ("max", "numbers"),
    ("merge", "objects"),
    ("millis", ""),
    ("min", "numbers"),
    ("not", "value"),
    ("now", "picture"),
    ("number", "value"),
    ("pad", "text, width, character"),
    ("parseInteger", "text, picture"),
    ("power", "base, exponent"),
    ("random", ""),
    ("reduce", "list, function, start"),
    ("replace", "text, pattern, replacement"),
    ("reverse", "list"),
    ("round", "number, digits"),
    ("shuffle", "list"),
    ("sift", "object, function"),
    ("single", "list, function"),
    ("sort", "list, function"),
    ("split", "text, separator"),
    ("spread", "object"),
    ("sqrt", "number"),
    ("string", "value"),
    ("substring", "text, start, length"),
    ("substringAfter", "text, characters"),
    ("substringBefore", "text, characters"),
    ("sum", "numbers"),
    ("toMillis", "text, picture"),
    ("trim", "text"),
    ("type", "value"),
    ("uppercase", "text"),
    ("zip", "list, list"),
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

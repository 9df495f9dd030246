use filewright_base::{Result, Text, Value};

use super::*;

struct Row {
    data: Value,
    columns: Vec<Text>,
}

impl Variables for Row {
    fn names(&self) -> &[&'static str] {
        &["data", "file"]
    }

    fn get(&self, name: &str) -> Option<Value> {
        Some(if name == "data" { self.data.clone() } else { Value::object([("name", "a b.csv".into())]) })
    }

    fn columns(&self) -> Option<Columns<'_>> {
        Some(Columns { under: &["data"], names: &self.columns })
    }
}

fn render(template: &str) -> Result<String> {
    let json =
        br#"{"id": 12345678901234567890, "code": "9007199254740993", "qty": "3", "none": null, "tags": ["x", "y"]}"#;
    let columns = ["id", "code", "qty", "none", "tags"].map(Text::from).into();
    template.parse::<Template>()?.render(&Row { data: Value::from_json(json)?, columns })
}

/// The marked text, and the message.
fn mistake(template: &str) -> (String, String) {
    let mut names = Names::default();
    names.add("file", ["name", "size"]);
    names.add_open("data");
    let found = template.parse::<Template>().and_then(|template| template.check(&names)).unwrap_err();
    (template.chars().take(found.end).skip(found.start).collect(), found.message)
}

#[test]
fn expressions_render_between_text() {
    for (template, expected) in [
        ("/out/{{file.name}}/{{ $number(data.qty) * 1.1 }}", "/out/a b.csv/3.3"),
        (r#"{{"{{"}}x{{"}}"}} }}"#, "{{x}} }}"),
        (r#"{{ {"a": {"b": 1}}}}"#, r#"{"a":{"b":1}}"#),
        ("{{$replace('a}}b', /}}/, '-')}}", "a-b"),
        ("{{file.name ~> $uppercase() ~> $split(' ') ~> $join('+')}}", "A+B.CSV"),
        ("{{data.tags.$uppercase()}} {{$count($keys(data))}} {{$keys($)}}", r#"["X","Y"] 5 ["data","file"]"#),
        ("{{data.($number(qty) + $count(tags))}} {{data.qty.$number()}}", "5 3"),
        ("{{data.tags.[$, $$.file.name][1]}} {{$$.data.qty}}", r#"["a b.csv","a b.csv"] 3"#),
        ("{{($pad := 3; $number := function($n) {$n + $pad}; $number(1))}}", "4"),
        (
            "{{$distinct([1, '1', 1, {'a': 1, 'b': 2}, {'b': 2, 'a': 1}])}} {{$count($distinct([1..50000]))}}",
            r#"[1,"1",{"a":1,"b":2}] 50000"#,
        ),
        ("{{$eval('[1, 2]')[1]}} {{$pad(data.qty, -3, '0')}}", "2 003"),
    ] {
        assert_eq!(render(template).unwrap(), expected);
    }
}

#[test]
fn every_function_that_the_check_accepts_exists() {
    for (name, _) in FUNCTIONS {
        let result = render(&format!("{{{{${name}()}}}}"));
        assert!(!result.is_err_and(|error| error.message.contains("non-function")), "${name}");
    }
}

#[test]
fn nothing_and_null_never_become_text() {
    assert!(render("{{file.owner}}").unwrap_err().message.contains("`file.owner` yields nothing"));
    assert!(render("{{data.none}}").unwrap_err().message.contains("is null"));
}

#[test]
fn a_column_that_the_table_lacks_fails_unless_its_absence_is_expected() {
    for template in
        ["{{ {'n': data.Qty} }}", "{{data.{'n': Qty} }}", "{{$map(data, function($r) {$r.Qty})}}", "{{data[Qty = 1]}}"]
    {
        assert_eq!(render(template).unwrap_err().message, "the file has no column `Qty`; did you mean `qty`?");
    }
    assert_eq!(render("{{$exists(data.other)}} {{data.other ?? 'none'}}").unwrap(), "false none");
}

#[test]
fn large_integers_keep_every_digit_and_take_no_arithmetic() {
    for (template, expected) in [
        (
            "{{ [data.id, $number(data.code), $string(data.id)] }}",
            r#"[12345678901234567890,9007199254740993,"12345678901234567890"]"#,
        ),
        (
            "{{'#' & data.id}} {{$length(data.id)}} {{$string({'id': data.id})}}",
            r#"#12345678901234567890 20 {"id":12345678901234567890}"#,
        ),
        (
            "{{[data.id > 0, $number('-' & data.code) < data.id, $number('-9007199254740993') < $number('-9007199254740992')]}}",
            "[true,true,true]",
        ),
        (
            "{{data.code ~> $number}} {{$map([data.code], $number)}} {{data.id.$length()}}",
            "9007199254740993 9007199254740993 20",
        ),
        (r#"{{'"' & data.id & '"'}} {{[data.id ~> $string]}}"#, r#""12345678901234567890" ["12345678901234567890"]"#),
        (
            "{{data.id ~> $encodeUrlComponent}} {{$map([data.id], $length)}} {{$contains('x12345678901234567890', data.id)}}",
            "12345678901234567890 20 true",
        ),
        ("{{data.id = $number('12345678901234567890')}} {{data.id > $number(data.code)}}", "true true"),
    ] {
        assert_eq!(render(template).unwrap(), expected);
    }
    assert!(render("{{$fromMillis(0, '[H]', '-0330')}}").unwrap_err().message.contains("whole hours"));
    assert!(render("{{data.id + 1}}").unwrap_err().message.contains("no arithmetic"));
}

#[test]
fn a_mistake_has_its_place_and_the_nearest_name() {
    for (template, marked, said) in [
        ("é/{{file.nmae}}", "file.nmae", "did you mean `file.name`?"),
        ("{{file.name}}{{ 'fiel' & fiel.name}}", "fiel", "did you mean `file`?"),
        ("{{data[$$.flie]}}", "flie", "did you mean `file`?"),
        ("{{$uppercas(file.name)}}", "$uppercas", "did you mean `$uppercase`?"),
        ("{{$uppercase(file.name}}", "name", "a closing `)` is missing"),
        ("{{file.name oops + 1}}", "oops", "cannot stand here"),
        ("{{$match(file.name, /a{2,1}/)}}", "/a{2,1}/", "regular expression"),
        ("{{data.id = 9007199254740993}}", "9007199254740993", "would lose digits"),
        ("a {{file.name", "{{", "no `}}`"),
    ] {
        let (place, message) = mistake(template);
        assert!(place == marked && message.contains(said), "{template}: {place}: {message}");
    }
}

#[test]
fn a_runaway_expression_fails_and_the_next_one_works() {
    for runaway in [
        "($f := function($n) {1 + $f($n + 1)}; $f(0))",
        "$pad('x', 90000000000)",
        "($p := $pad; $p('x', 90000000000))",
        "$eval('$pad(\"x\", 90000000000)')",
        "$count([1..9000000])",
        "[1..4000].[1..400000]",
        "$pad('', 6000000) ~> $split('')",
        "$pad('', 2000000).$match(/ /)",
        "$formatInteger(1e12, 'I')",
        "$fromMillis(0, '[Y,9999999999]')",
        "$reduce([1..60], function($s, $n) {$s & $s}, 'x')",
        "$reduce([1..60], function($a, $n) {[$a, $a]}, 1)",
        "$join([1..9000].(''), $pad('', 1000000))",
        "($big := $pad('', 1000000); [1..9000].$big)",
        "($big := $pad('', 1000000); $count([1..9000].($big & $)))",
    ] {
        let message = render(&format!("{{{{{runaway}}}}}")).unwrap_err().message;
        assert!(message.contains("limit"), "{runaway}: {message}");
    }
    assert_eq!(render("{{1 + 1}}").unwrap(), "2");
}

mod plain {
    use proptest::prelude::*;

    use super::*;

    fn expression() -> impl Strategy<Value = String> {
        let leaves =
            "data.id data.qty data.none data.tags data.gone 0 2.5 true false '' '007' '-1.50' '1.' '1e3' 'é' 'b' 'aB'";
        let operators = ["+", "-", "*", "/", "%", "=", "!=", "<", "<=", ">", ">=", "and", "or", "&", "in", "??"];
        let leaf = prop::sample::select(leaves.split(' ').map(str::to_owned).collect::<Vec<_>>());
        leaf.prop_recursive(2, 6, 3, move |inner| {
            prop_oneof![
                2 => inner.clone().prop_map(|inner| format!("$number({inner})")),
                2 => (prop::sample::select(vec!["string", "lowercase", "uppercase", "length", "count"]), inner.clone())
                    .prop_map(|(function, inner)| format!("${function}({inner})")),
                1 => inner.clone().prop_map(|inner| format!("{{'a': {inner}}}")),
                6 => (inner.clone(), prop::sample::select(operators.to_vec()), inner.clone())
                    .prop_map(|(left, operator, right)| format!("({left} {operator} {right})")),
                1 => [inner.clone(), inner.clone(), inner].prop_map(|[one, two, three]| format!("({one} ? {two} : {three})")),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_short_way_gives_what_the_library_does(expression in expression()) {
            // A block of two is never plain.
            let [short, long] = ["", "0; "].map(|start| render(&format!("{{{{ ({start}{expression}) }}}}")).ok());
            prop_assert_eq!(short, long);
        }
    }
}

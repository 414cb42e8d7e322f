//! The grammar of Graphviz's DOT. Each part keeps its place in the text, for refusals and findings.

use crate::Result;
use crate::json::line_at;
use crate::text::brief;

const DEEPEST: usize = 32;

/// A name or a value, without its quotes.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub at: usize,
}

pub type Attributes = Vec<(Word, Word)>;

pub enum Statement {
    NodeDefaults(Attributes),
    EdgeDefaults(Attributes),
    /// One node or group, or several with edges between them.
    Chain(Vec<End>, Attributes),
    /// About the whole graph.
    Other,
}

impl Statement {
    pub fn attributes(&self) -> &[(Word, Word)] {
        match self {
            Self::NodeDefaults(attributes) | Self::EdgeDefaults(attributes) | Self::Chain(_, attributes) => attributes,
            Self::Other => &[],
        }
    }
}

pub enum End {
    Node(Word),
    Group(Vec<Statement>),
}

pub struct Graph {
    pub is_strict: bool,
    pub statements: Vec<Statement>,
}

/// Undoes what Graphviz does in labels, as Clew's own export relies on.
fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    let mut signs = text.chars().filter(|&sign| sign != '\r');
    while let Some(sign) = signs.next() {
        match (sign, if sign == '\\' { signs.next() } else { None }) {
            (_, Some('n' | 'l')) => plain.push('\n'),
            (_, Some(sign @ ('"' | '\\'))) | (sign, None) => plain.push(sign),
            (_, Some('\n')) => {}
            (_, Some(other)) => plain.extend(['\\', other]),
        }
    }
    plain.replace("&amp;", "&")
}

peg::parser! {
    grammar dot() for str {
        rule comment() = ("//" / "#") [^'\n' | '\r']* / "/*" (!"*/" [_])* "*/"
        rule _ = quiet!{([sign if sign.is_whitespace() || sign == '\u{feff}'] / comment())*}
        rule letter() = ['a'..='z' | 'A'..='Z' | '_'] / [sign if !sign.is_ascii() && !sign.is_whitespace() && !"“”„→–—".contains(sign)]
        rule bare() -> &'input str = $(letter() (letter() / ['0'..='9'])*)
        rule keyword(word: &str) = quiet!{found:bare() {? found.eq_ignore_ascii_case(word).then_some(()).ok_or("") }}
        rule number() -> &'input str = $("-"? (['0'..='9']+ ("." ['0'..='9']*)? / "." ['0'..='9']+))
        rule quoted() -> &'input str = "\"" text:$(("\\" [_] / [^'"'])*) "\"" { text }
        rule html(depth: usize) = !"<->" "<" ([^'<' | '>'] / within(depth) html(depth + 1))* ">"
        rule within(depth: usize) = {? (depth < DEEPEST).then_some(()).ok_or("less nesting") }
        rule text() -> String
            = text:(bare() / number() / $(html(0))) { text.into() }
            / parts:quoted() ++ (_ "+" _) { unescaped(&parts.concat()) }
        rule word() -> Word = quiet!{at:position!() text:text() { Word { text, at } }} / expected!("a name")
        rule attribute() -> (Word, Word)
            = name:word() _ value:("=" _ value:word() _ { value })? quiet!{[',' | ';']?} _ {
                let value = value.unwrap_or_else(|| Word { text: "true".into(), at: name.at });
                (name, value)
            }
        rule list() -> Attributes = "[" _ all:attribute()* "]" _ { all }
        rule lists() -> Attributes = all:list()* { all.concat() }
        rule body(depth: usize) -> Vec<Statement>
            = "{" within(depth) _ all:(one:statement(depth) _ quiet!{[';' | ',']*} _ { one })* "}" { all }
        rule end(depth: usize) -> End
            = (keyword("subgraph") _ word()? _)? all:quiet!{&"{"} all:body(depth + 1) { End::Group(all) }
            / name:word() quiet!{(_ ":" _ word())*} { End::Node(name) }
        rule arrow() = "->" / quiet!{"--"}
        rule statement(depth: usize) -> Statement
            = keyword("node") _ all:lists() { Statement::NodeDefaults(all) }
            / keyword("edge") _ all:lists() { Statement::EdgeDefaults(all) }
            / (keyword("graph") _ lists() {} / word() _ quiet!{"="} _ word() {}) { Statement::Other }
            / ends:end(depth) ++ (_ arrow() _) _ all:lists() { Statement::Chain(ends, all) }
        rule head() -> bool
            = _ strict:(keyword("strict") _)? (keyword("digraph") / keyword("graph") / expected!("digraph")) { strict.is_some() }
        pub rule begins() = head() [_]*
        pub rule graph() -> Graph = is_strict:head() _ word()? _ statements:body(0) _ { Graph { is_strict, statements } }
    }
}

pub fn is_dot(text: &str) -> bool {
    dot::begins(text).is_ok()
}

/// If a quote lacks its partner, where the first line with an odd number of them begins.
fn unclosed_quote(text: &str) -> Option<usize> {
    let is_odd = |text: &str| (text.matches('"').count() - text.matches("\\\"").count()) % 2 == 1;
    let whole_lines = text.split_inclusive('\n').take_while(|line| !is_odd(line));
    is_odd(text).then(|| whole_lines.map(str::len).sum())
}

pub fn parse(text: &str) -> Result<Graph> {
    dot::graph(text).map_err(|fault| {
        let (before, rest) = text.split_at(fault.location.offset);
        // It would have run on to the next quote, and the fault would be found after that.
        if let Some(at) = unclosed_quote(text).filter(|&at| at < before.rfind('\n').unwrap_or(0)) {
            return refusal!(Syntax, "not valid DOT: a quote is never closed").on_line(line_at(text, at));
        }
        let found = rest.lines().next().unwrap_or_default();
        let expected =
            fault.expected.tokens().filter(|token| !token.is_empty()).map(|token| token.replace("EOF", "the end"));
        let error = match found.chars().next() {
            _ if fault.expected.tokens().any(|token| token == "less nesting") => {
                refusal!(Limit, "has groups more than {DEEPEST} deep")
            }
            _ if text.trim().is_empty() => refusal!(Syntax, "is empty; begin with digraph {{ a -> b }}"),
            None => refusal!(Syntax, "not valid DOT: it ends too soon; is a bracket or a quote missing?"),
            Some('“' | '”' | '„' | '\'') => {
                refusal!(Syntax, "not valid DOT: text goes in straight double quotes")
            }
            Some('<') if found.starts_with("<-") => {
                refusal!(Syntax, "not valid DOT: an edge is ->, and goes both ways unless it has kind=\"one-way\"")
            }
            Some('"') => {
                refusal!(Syntax, "not valid DOT: a quote is never closed, or one is missing before {}", brief(found))
            }
            Some('-' | '|' | '&')
                if before.ends_with(|sign: char| sign.is_alphanumeric() || sign == ' ') && !found.starts_with("->") =>
            {
                refusal!(
                    Syntax,
                    "not valid DOT: a name with {} in it goes in double quotes, and an edge is ->",
                    &found[..1]
                )
            }
            Some(_) => refusal!(
                Syntax,
                "not valid DOT: expected {}, not {}",
                expected.collect::<Vec<_>>().join(" or "),
                brief(found)
            ),
        };
        error.on_line(line_at(text, before.len().min(text.trim_end().len())))
    })
}

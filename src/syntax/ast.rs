//! The syntax tree. Chains of operators and of `altrimenti se` are flat, so a long one is not deep.

use std::rc::Rc;

use num_bigint::BigInt;

use crate::source::Span;

#[derive(Debug, Default)]
pub struct Program {
    pub body: Block,
    /// How many [`Name`]s and [`Function`]s there are; their ids count from 0.
    pub names: usize,
    pub functions: usize,
}

pub type Block = Vec<Statement>;

/// One occurrence of a name.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
    pub id: u32,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    /// Several names with one value unpack a list.
    Declare {
        kind: Declaration,
        names: Vec<Name>,
        values: Vec<Expr>,
    },
    Assign {
        targets: Vec<Expr>,
        values: Vec<Expr>,
    },
    /// `target += value` and its kin.
    Update {
        target: Expr,
        operator: Arithmetic,
        value: Expr,
    },
    Expression(Expr),
    Branch {
        arms: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    For {
        names: Vec<Name>,
        over: Box<Iteration>,
        body: Block,
    },
    Times {
        count: Expr,
        body: Block,
    },
    Repeat {
        body: Block,
        until: Option<Expr>,
    },
    /// A `funzione`, or the constructor of a `struttura`.
    Function {
        name: Name,
        function: Box<Function>,
    },
    Return(Option<Expr>),
    Break,
    Continue,
    Attempt {
        body: Block,
        error: Option<Name>,
        handler: Block,
    },
    Import {
        path: String,
        name: Name,
    },
    /// Values that are handed to whoever is testing or setting exercises. A plain run skips them.
    Clause {
        kind: Clause,
        values: Vec<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    Variable,
    Constant,
    Parameter,
}

#[derive(Debug)]
pub enum Iteration {
    Range { from: Expr, to: Expr, step: Option<Expr> },
    Each(Expr),
}

/// A clause of an exercise that is a keyword and some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Points,
    Optional,
    Constraint,
    Statement,
    Prototype,
    Comparison,
    Tolerance,
    Forbid,
    Allow,
    Time,
    Partial,
    Synonyms,
    Rule,
    Driver,
    Starter,
    Fragment,
    Key,
    Space,
    Require,
    Hint,
    Teach,
}

/// A clause whose contents are in a file or a folder, named after `da`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filed {
    Solution,
    Mistake,
    Cases,
    Starter,
    Fragment,
}

impl Setting {
    const KEYWORDS: [(Setting, &str); 21] = [
        (Setting::Points, "punti"),
        (Setting::Optional, "facoltativo"),
        (Setting::Constraint, "vincolo"),
        (Setting::Statement, "testo"),
        (Setting::Prototype, "prototipo"),
        (Setting::Comparison, "confronto"),
        (Setting::Tolerance, "tolleranza"),
        (Setting::Forbid, "vieta"),
        (Setting::Allow, "consenti"),
        (Setting::Time, "tempo"),
        (Setting::Partial, "parziale"),
        (Setting::Synonyms, "sinonimi"),
        (Setting::Rule, "regola"),
        (Setting::Driver, "collaudo"),
        (Setting::Starter, "modello"),
        (Setting::Fragment, "codice"),
        (Setting::Key, "risposta"),
        (Setting::Space, "spazio"),
        (Setting::Require, "richiede"),
        (Setting::Hint, "suggerimento"),
        (Setting::Teach, "insegna"),
    ];

    pub fn called(keyword: &str) -> Option<Setting> {
        Setting::KEYWORDS.into_iter().find(|(_, known)| *known == keyword).map(|(setting, _)| setting)
    }

    pub fn keyword(self) -> &'static str {
        Setting::KEYWORDS.into_iter().find(|(known, _)| *known == self).expect("each has a keyword").1
    }
}

/// What a clause is, and so what its values are. A block among them has become a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    /// The title and the block.
    Test,
    /// The title, then one value for each option.
    Sheet {
        options: Vec<Rc<str>>,
    },
    /// The title, then one value for each option.
    Criterion {
        options: Vec<Rc<str>>,
    },
    /// The title and the block of clauses.
    Exercise {
        name: Rc<str>,
    },
    /// An exercise of another file: its path, then one value for each option.
    Borrowed {
        name: Rc<str>,
        options: Vec<Rc<str>>,
    },
    /// The code, then one value for each option.
    Adaptation {
        options: Vec<Rc<str>>,
    },
    /// A mistake's message, the path, then one value for each option.
    Filed {
        kind: Filed,
        options: Vec<Rc<str>>,
    },
    /// None: the value of a `varia` is about to be computed.
    Drawing,
    /// The value of a `varia`.
    Drawn {
        name: Rc<str>,
    },
    /// The inputs, then the expected value if there is one.
    Case {
        printed: bool,
        has_expected: bool,
    },
    /// How many, and the generator.
    Cases,
    Solution,
    /// The message and the wrong solution.
    Mistake,
    Judge,
    /// The plain values, then one for each option.
    Setting {
        setting: Setting,
        options: Vec<Rc<str>>,
    },
}

impl Clause {
    pub fn is_exercise(&self) -> bool {
        matches!(self, Clause::Exercise { .. } | Clause::Borrowed { .. })
    }
}

#[derive(Debug)]
pub struct Function {
    pub id: u32,
    /// Empty for an anonymous function.
    pub name: Rc<str>,
    pub kind: FunctionKind,
    pub parameters: Vec<Parameter>,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Plain,
    /// Its parameters are the structure's fields, and it has no body.
    Constructor,
    /// The block of a `prova` or `esercizio`, from which nothing can be returned.
    Block,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Name,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Literal(Literal),
    Template(Vec<Piece>),
    Name(Name),
    List(Vec<Expr>),
    Dictionary(Vec<(Expr, Expr)>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Applied from the left.
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Comparison(Box<Expr>, Vec<(Comparison, Expr)>),
    Logic(Logic, Vec<Expr>),
    Conditional(Vec<(Expr, Expr)>, Box<Expr>),
    Call(Box<Expr>, Vec<Argument>),
    Index(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Option<Box<Expr>>, Option<Box<Expr>>),
    Field(Box<Expr>, Name),
    Function(Box<Function>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Nil,
    Bool(bool),
    Int(i64),
    Big(Box<BigInt>),
    Real(f64),
    Text(Rc<str>),
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

/// A part of a text with interpolations; the plain parts are literals.
#[derive(Debug)]
pub struct Piece {
    pub value: Expr,
    pub format: Option<Format>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Format {
    pub align: Option<Align>,
    pub zeros: bool,
    pub width: usize,
    pub decimals: Option<usize>,
    pub decimal_comma: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Centre,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
}

impl Arithmetic {
    pub fn symbol(self) -> &'static str {
        match self {
            Arithmetic::Add => "+",
            Arithmetic::Subtract => "-",
            Arithmetic::Multiply => "*",
            Arithmetic::Divide => "/",
            Arithmetic::Quotient => "div",
            Arithmetic::Remainder => "mod",
            Arithmetic::Power => "^",
        }
    }
}

impl Comparison {
    pub fn opposite(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::GreaterOrEqual,
            Comparison::LessOrEqual => Comparison::Greater,
            Comparison::Greater => Comparison::LessOrEqual,
            Comparison::GreaterOrEqual => Comparison::Less,
            Comparison::In => Comparison::NotIn,
            Comparison::NotIn => Comparison::In,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::LessOrEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterOrEqual => ">=",
            Comparison::In => "in",
            Comparison::NotIn => "non in",
        }
    }
}

impl Expr {
    pub fn name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn literal(&self) -> Option<&Literal> {
        match &self.kind {
            ExprKind::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    /// The value of a literal that is a real or an integer of 64 bits, which may be rounded.
    pub fn number(&self) -> Option<f64> {
        match *self.literal()? {
            Literal::Int(int) => Some(int as f64),
            Literal::Real(real) => Some(real),
            _ => None,
        }
    }

    pub fn is_empty_list(&self) -> bool {
        matches!(&self.kind, ExprKind::List(items) if items.is_empty())
    }

    /// The plain words that a text ends with, be it a literal, one with values in it, or a sum of texts.
    pub fn closing_words(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Literal(Literal::Text(words)) => Some(words.trim_end()),
            ExprKind::Template(pieces) => pieces.last()?.value.closing_words(),
            ExprKind::Arithmetic(_, rest) => rest.last()?.1.closing_words(),
            _ => None,
        }
    }

    /// Whether it is a call whose last argument ends as a question does.
    pub fn asks_a_question(&self) -> bool {
        let ExprKind::Call(_, arguments) = &self.kind else { return false };
        let words = arguments.last().and_then(|last| last.value.closing_words());
        words.is_some_and(|words| words.ends_with(['?', ':']))
    }

    /// The operands of a calculation or a comparison. Anything else has none.
    pub fn operands(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Arithmetic(first, rest) => chained(first, rest).collect(),
            ExprKind::Comparison(first, rest) => chained(first, rest).collect(),
            _ => Vec::new(),
        }
    }

    /// The two sides of a single comparison, and what is between them.
    pub fn compared(&self) -> Option<(&Expr, Comparison, &Expr)> {
        let ExprKind::Comparison(left, rest) = &self.kind else { return None };
        let [(comparison, right)] = &rest[..] else { return None };
        Some((left, *comparison, right))
    }

    /// The lesser and the greater side of one `<`, `<=`, `>` or `>=`.
    pub fn ordered(&self) -> Option<(&Expr, &Expr)> {
        match self.compared()? {
            (left, Comparison::Less | Comparison::LessOrEqual, right) => Some((left, right)),
            (left, Comparison::Greater | Comparison::GreaterOrEqual, right) => Some((right, left)),
            _ => None,
        }
    }
}

/// The operands of a chain of operators, from the left.
pub fn chained<'a, Operator>(
    first: &'a Expr,
    rest: &'a [(Operator, Expr)],
) -> impl Iterator<Item = &'a Expr> {
    std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand))
}

impl Statement {
    /// The names that come into being when this statement runs.
    pub fn declared_names(&self) -> &[Name] {
        match &self.kind {
            StatementKind::Declare { names, .. } => names,
            StatementKind::Import { name, .. } => std::slice::from_ref(name),
            _ => &[],
        }
    }
}

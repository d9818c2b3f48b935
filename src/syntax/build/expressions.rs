//! Expressions, apart from their operators and their literals.

use super::{Builder, Pair, Parts};
use crate::diagnostic::{Result, error};
use crate::source::Span;
use crate::syntax::ast::*;
use crate::syntax::{Rule, foreign};

impl Builder<'_> {
    pub(super) fn expr(&mut self, pair: Pair) -> Result<Expr> {
        let mut parts = Parts::of(pair);
        if let Some(conditional) = parts.optional(Rule::conditional) {
            return self.linked(1, self.span(&conditional), |builder| builder.conditional(conditional));
        }
        if let Some(arrow) = parts.ahead(Rule::arrow) {
            return self.arrow_function(parts, self.span(&arrow));
        }
        self.operators(&mut parts)
    }

    pub(super) fn optional_expr(&mut self, parts: &mut Parts) -> Result<Option<Expr>> {
        parts.optional(Rule::expr).map(|pair| self.expr(pair)).transpose()
    }

    pub(super) fn exprs(&mut self, parts: &mut Parts) -> Result<Vec<Expr>> {
        std::iter::from_fn(|| parts.optional(Rule::expr)).map(|pair| self.expr(pair)).collect()
    }

    pub(super) fn condition(&mut self, pair: Pair) -> Result<Expr> {
        match Parts::of(pair.clone()).ahead(Rule::arrow) {
            Some(arrow) => Err(error!("`=>` crea una funzione, non è un confronto")
                .at(self.span(&arrow))
                .help("«maggiore o uguale» si scrive `>=`")
                .instead(">=")),
            None => self.expr(pair),
        }
    }

    fn conditional(&mut self, pair: Pair) -> Result<Expr> {
        let mut parts = Parts::of(pair);
        let start = self.span(&parts.first());
        let mut arms = Vec::new();
        loop {
            arms.push((self.condition(parts.first())?, self.expr(parts.expect(Rule::expr))?));
            parts.expect(Rule::ALTRIMENTI);
            if parts.optional(Rule::SE).is_none() {
                let otherwise = self.expr(parts.first())?;
                return Ok(Expr {
                    span: start.to(otherwise.span),
                    kind: ExprKind::Conditional(arms, otherwise.into()),
                });
            }
        }
    }

    fn arrow_function(&mut self, mut parts: Parts, arrow: Span) -> Result<Expr> {
        let head = parts.first();
        let start = self.span(&head);
        let parameters = match (head.as_rule(), parts.optional(Rule::arrow)) {
            (Rule::name, Some(_)) => vec![Parameter { name: self.name(&head), default: None }],
            (Rule::group, Some(_)) => self.nested(start, |builder| builder.arrow_parameters(head))?,
            _ => {
                return Err(error!("prima di `=>` vanno solo i nomi dei parametri, come in `x => x * 2`")
                    .at(arrow)
                    .help(
                        "«maggiore o uguale» si scrive `>=`; una funzione dentro un calcolo va tra parentesi",
                    ));
            }
        };
        let result = self.linked(1, start, |builder| builder.expr(parts.first()))?;
        let span = start.to(result.span);
        let body = vec![Statement { span: result.span, kind: StatementKind::Return(Some(result)) }];
        Ok(Expr {
            span,
            kind: ExprKind::Function(self.function("", FunctionKind::Plain, parameters, body, span)),
        })
    }

    fn arrow_parameters(&mut self, group: Pair) -> Result<Vec<Parameter>> {
        let mut parts = Parts::of(group);
        let mut parameters = Vec::new();
        while let Some(item) = self.optional_expr(&mut parts)? {
            let ExprKind::Name(name) = item.kind else {
                return Err(error!("un parametro deve essere un nome")
                    .at(item.span)
                    .help("per esempio `(a, b) => a + b`"));
            };
            let default = parts.optional(Rule::default).map(|default| self.expr(Parts::of(default).first()));
            parameters.push(Parameter { name, default: default.transpose()? });
        }
        Ok(parameters)
    }

    /// A primary with the calls, indices and fields that follow it.
    pub(super) fn operand(&mut self, parts: &mut Parts) -> Result<Expr> {
        let primary = parts.first();
        let is_suffix = |pair: &Pair| matches!(pair.as_rule(), Rule::call | Rule::index | Rule::field);
        let suffixes: Vec<Pair> = std::iter::from_fn(|| parts.0.next_if(is_suffix)).collect();
        self.linked(suffixes.len(), self.span(&primary), |builder| {
            let head = builder.primary(primary)?;
            suffixes.into_iter().try_fold(head, |subject, suffix| builder.suffix(subject, suffix))
        })
    }

    fn primary(&mut self, pair: Pair) -> Result<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => ExprKind::Literal(self.number(&pair)?),
            Rule::text => return self.text(pair),
            Rule::name => ExprKind::Name(self.name(&pair)),
            Rule::VERO => ExprKind::Literal(Literal::Bool(true)),
            Rule::FALSO => ExprKind::Literal(Literal::Bool(false)),
            Rule::NULLA => ExprKind::Literal(Literal::Nil),
            Rule::group => self.nested(span, |builder| builder.group(pair))?.kind,
            Rule::list => ExprKind::List(self.nested(span, |builder| builder.exprs(&mut Parts::of(pair)))?),
            Rule::dictionary => {
                let mut items = self.nested(span, |builder| builder.exprs(&mut Parts::of(pair)))?.into_iter();
                ExprKind::Dictionary(std::iter::from_fn(|| items.next().zip(items.next())).collect())
            }
            Rule::lambda => {
                let mut parts = Parts::of(pair);
                let function = self.block_function(&parts.first(), "", &mut parts)?;
                return Ok(Expr { span: function.span, kind: ExprKind::Function(function) });
            }
            rule => unreachable!("{rule:?} is no expression"),
        };
        Ok(Expr { kind, span })
    }

    fn group(&mut self, pair: Pair) -> Result<Expr> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let mut items = self.exprs(&mut parts)?;
        if let Some(default) = parts.next() {
            let equals = self.span(&default).start;
            return Err(foreign::equals_in_condition(Span { start: equals, end: equals + 1 }));
        }
        match &items[..] {
            [_] => Ok(items.remove(0)),
            [] => Err(error!("tra queste parentesi manca un valore")
                .at(span)
                .help("la lista vuota si scrive `[]`")),
            [first, second, ..] => Err(self.decimal_comma(first, second).unwrap_or_else(|| {
                error!("tra parentesi tonde può stare un solo valore")
                    .at(span)
                    .help("per tenere insieme più valori usa una lista: `[a, b]`")
            })),
        }
    }

    fn suffix(&mut self, subject: Expr, pair: Pair) -> Result<Expr> {
        let (rule, own_span) = (pair.as_rule(), self.span(&pair));
        let (span, subject) = (subject.span.to(own_span), Box::new(subject));
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::field => ExprKind::Field(subject, self.name(&parts.first())),
            Rule::call => ExprKind::Call(subject, self.nested(own_span, |builder| builder.arguments(parts))?),
            Rule::index => self.nested(own_span, |builder| builder.index_or_slice(subject, parts))?,
            _ => unreachable!("{rule:?} is no suffix"),
        };
        Ok(Expr { kind, span })
    }

    fn index_or_slice(&mut self, subject: Box<Expr>, mut parts: Parts) -> Result<ExprKind> {
        let start = self.optional_expr(&mut parts)?.map(Box::new);
        let Some(slice) = parts.next() else {
            return Ok(ExprKind::Index(subject, start.expect("the grammar requires an index or a slice")));
        };
        let end = self.optional_expr(&mut Parts::of(slice))?.map(Box::new);
        Ok(ExprKind::Slice(subject, start, end))
    }

    fn arguments(&mut self, mut parts: Parts) -> Result<Vec<Argument>> {
        let mut arguments: Vec<Argument> = Vec::new();
        loop {
            let name = parts.optional(Rule::name).map(|name| self.name(&name));
            let Some(value) = self.optional_expr(&mut parts)? else { return Ok(arguments) };
            if let (None, Some(named)) = (&name, arguments.last().and_then(|last| last.name.as_ref())) {
                return Err(error!("dopo un argomento con il nome, anche gli altri devono averlo")
                    .at(value.span)
                    .also(named.span, "questo ha il nome")
                    .help("metti per primi gli argomenti senza nome"));
            }
            arguments.push(Argument { name, value });
        }
    }
}

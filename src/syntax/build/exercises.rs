//! `prova`, `compito` and `esercizio` become [`Clause`]s whose blocks are functions, so that names,
//! scopes and closures work in them as anywhere else and no later stage needs to know more.

use std::rc::Rc;

use super::{Builder, Pair, Parts};
use crate::diagnostic::Result;
use crate::source::Span;
use crate::syntax::Rule;
use crate::syntax::ast::*;

fn function_value(function: Box<Function>) -> Expr {
    Expr { span: function.span, kind: ExprKind::Function(function) }
}

fn clause(kind: Clause, values: Vec<Expr>, span: Span) -> Statement {
    Statement { kind: StatementKind::Clause { kind, values }, span }
}

impl Builder<'_> {
    pub(super) fn test(&mut self, keyword: &Pair, mut parts: Parts) -> Result<StatementKind> {
        let title = self.text(parts.first())?;
        let body = self.closed_block(keyword, &mut parts)?;
        let block = self.function("prova", FunctionKind::Block, Vec::new(), body, self.span(keyword));
        Ok(StatementKind::Clause { kind: Clause::Test, values: vec![title, function_value(block)] })
    }

    /// A title, and then named values.
    pub(super) fn titled(
        &mut self,
        mut parts: Parts,
        clause: impl FnOnce(Vec<Rc<str>>) -> Clause,
    ) -> Result<StatementKind> {
        let mut values = vec![self.text(parts.first())?];
        let options = self.options(parts, &mut values)?;
        Ok(StatementKind::Clause { kind: clause(options), values })
    }

    /// Adds the plain values and then the named ones to `values`, and gives the names.
    fn options(&mut self, parts: Parts, values: &mut Vec<Expr>) -> Result<Vec<Rc<str>>> {
        let (named, plain): (Vec<_>, Vec<_>) = parts.partition(|part| part.as_rule() == Rule::option);
        for value in plain {
            values.push(self.expr(value)?);
        }
        let mut names = Vec::new();
        for mut option in named.into_iter().map(Parts::of) {
            names.push(option.first().as_str().into());
            values.push(self.expr(option.first())?);
        }
        Ok(names)
    }

    pub(super) fn exercise(&mut self, keyword: &Pair, mut parts: Parts) -> Result<StatementKind> {
        let name = parts.first();
        let title = self.text(parts.first())?;
        let solution = parts.clone().find(|part| part.as_rule() == Rule::solution);
        let parameters =
            solution.and_then(|pair| pair.into_inner().find(|part| part.as_rule() == Rule::parameters));
        let span = self.span(keyword).to(self.span(&name));
        let mut body = Vec::new();
        self.nested(span, |builder| {
            while let Some(pair) = parts.0.next_if(|part| part.as_rule() != Rule::end) {
                builder.exercise_clause(pair, &parameters, &mut body)?;
            }
            Ok(())
        })?;
        self.end(keyword, &mut parts)?;
        let block = self.function("esercizio", FunctionKind::Block, Vec::new(), body, span);
        let kind = Clause::Exercise { name: name.as_str().into() };
        Ok(StatementKind::Clause { kind, values: vec![title, function_value(block)] })
    }

    pub(super) fn borrowed(&mut self, mut parts: Parts) -> Result<StatementKind> {
        let name = parts.first().as_str().into();
        parts.expect(Rule::DA);
        self.titled(parts, |options| Clause::Borrowed { name, options })
    }

    fn exercise_clause(
        &mut self,
        pair: Pair,
        solution_parameters: &Option<Pair>,
        body: &mut Block,
    ) -> Result<()> {
        let rule = pair.as_rule();
        if matches!(rule, Rule::declaration | Rule::function) {
            body.push(self.statement(pair)?);
            return Ok(());
        }
        let mut parts = Parts::of(pair);
        let keyword = parts.first();
        let (word, mut span) = (keyword.as_str().to_ascii_lowercase(), self.span(&keyword));
        let mut values = Vec::new();
        let kind = match rule {
            Rule::vary => {
                let name = self.name(&parts.first());
                values.push(Expr {
                    span: name.span,
                    kind: ExprKind::Name(self.new_name(&name.text, name.span)),
                });
                let drawn = Clause::Drawn { name: name.text.clone() };
                let (names, values) = (vec![name], vec![self.expr(parts.first())?]);
                body.push(clause(Clause::Drawing, Vec::new(), span));
                body.push(Statement {
                    kind: StatementKind::Declare { kind: Declaration::Constant, names, values },
                    span,
                });
                drawn
            }
            Rule::example => {
                while let Some(input) = parts.optional(Rule::operation) {
                    values.push(self.operators(&mut Parts::of(input))?);
                }
                let expected = parts.nth(1).map(|expected| self.expr(expected)).transpose()?;
                let has_expected = expected.is_some();
                values.extend(expected);
                span = values.last().map_or(span, |last| span.to(last.span));
                Clause::Case { printed: keyword.as_rule() == Rule::ESEMPIO, has_expected }
            }
            Rule::criterion => {
                let kind = self.titled(parts, |options| Clause::Criterion { options })?;
                body.push(Statement { kind, span });
                return Ok(());
            }
            Rule::filed => {
                if let Some(text) = parts.optional(Rule::text) {
                    values.push(self.text(text)?);
                }
                parts.expect(Rule::DA);
                values.push(self.text(parts.first())?);
                let options = self.options(parts, &mut values)?;
                span = values.last().map_or(span, |last| span.to(last.span));
                let kind = match (keyword.as_rule(), Setting::called(&word)) {
                    (Rule::SOLUZIONE, _) => Filed::Solution,
                    (Rule::ERRORE_TIPICO, _) => Filed::Mistake,
                    (Rule::CASI, _) => Filed::Cases,
                    (_, Some(Setting::Starter)) => Filed::Starter,
                    _ => Filed::Fragment,
                };
                Clause::Filed { kind, options }
            }
            Rule::cases => return self.cases(&keyword, parts).map(|cases| body.push(cases)),
            Rule::mistake => {
                values.push(self.text(parts.first())?);
                let mut function = self.block_function(&keyword, &word, &mut parts)?;
                if function.parameters.is_empty() {
                    function.parameters = self.parameter_list(solution_parameters.clone())?;
                }
                values.push(function_value(function));
                Clause::Mistake
            }
            Rule::solution | Rule::judge => {
                values.push(function_value(self.block_function(&keyword, &word, &mut parts)?));
                if rule == Rule::solution { Clause::Solution } else { Clause::Judge }
            }
            _ => {
                let options = self.options(parts, &mut values)?;
                span = values.last().map_or(span, |last| span.to(last.span));
                Clause::Setting {
                    setting: Setting::called(&word).expect("the grammar has no other"),
                    options,
                }
            }
        };
        body.push(clause(kind, values, span));
        Ok(())
    }

    /// `casi per …` is a loop that declares one case on each round.
    fn cases(&mut self, keyword: &Pair, mut parts: Parts) -> Result<Statement> {
        let span = self.span(keyword);
        if let Some(count) = self.optional_expr(&mut parts)? {
            let generator = self.block_function(keyword, "casi", &mut parts)?;
            return Ok(clause(Clause::Cases, vec![count, function_value(generator)], span));
        }
        let (names, over) = self.for_head(&mut parts)?;
        let one = Expr { kind: ExprKind::Literal(Literal::Int(1)), span };
        let generator = self.block_function(keyword, "casi", &mut parts)?;
        let body = vec![clause(Clause::Cases, vec![one, function_value(generator)], span)];
        Ok(Statement { kind: StatementKind::For { names, over, body }, span })
    }
}

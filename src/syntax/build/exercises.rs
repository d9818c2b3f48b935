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

/// A clause whose span goes from its keyword to its last value.
fn clause_with_its_values(kind: Clause, values: Vec<Expr>, keyword: Span) -> Statement {
    let span = values.last().map_or(keyword, |last| keyword.to(last.span));
    clause(kind, values, span)
}

fn setting_of(keyword: &Pair) -> Option<Setting> {
    Setting::called(&keyword.as_str().to_ascii_lowercase())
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
        let solution = parts.ahead(Rule::solution);
        let parameters = solution.and_then(|solution| Parts::of(solution).ahead(Rule::parameters));
        let span = self.span(keyword).to(self.span(&name));
        let mut body = Vec::new();
        self.nested(span, |builder| {
            while let Some(pair) = parts.0.next_if(|part| part.as_rule() != Rule::end) {
                builder.exercise_clause(pair, parameters.as_ref(), &mut body)?;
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
        solution_parameters: Option<&Pair>,
        body: &mut Block,
    ) -> Result<()> {
        let rule = pair.as_rule();
        if matches!(rule, Rule::declaration | Rule::function) {
            body.push(self.statement(pair)?);
            return Ok(());
        }
        let mut parts = Parts::of(pair);
        let keyword = parts.first();
        let span = self.span(&keyword);
        match rule {
            Rule::vary => body.extend(self.vary(span, parts)?),
            Rule::example => body.push(self.example(&keyword, parts)?),
            Rule::criterion => {
                let kind = self.titled(parts, |options| Clause::Criterion { options })?;
                body.push(Statement { kind, span });
            }
            Rule::filed => body.push(self.filed(&keyword, parts)?),
            Rule::cases => body.push(self.cases(&keyword, parts)?),
            Rule::mistake => body.push(self.mistake(&keyword, parts, solution_parameters)?),
            Rule::solution => {
                let solution = self.block_function(&keyword, "soluzione", &mut parts)?;
                body.push(clause(Clause::Solution, vec![function_value(solution)], span));
            }
            Rule::judge => {
                let judge = self.block_function(&keyword, "giudice", &mut parts)?;
                body.push(clause(Clause::Judge, vec![function_value(judge)], span));
            }
            Rule::setting => body.push(self.setting(&keyword, parts)?),
            _ => unreachable!("{rule:?} is no clause"),
        }
        Ok(())
    }

    /// `varia` declares a constant, between a clause that announces its draw and one that reports it.
    fn vary(&mut self, span: Span, mut parts: Parts) -> Result<[Statement; 3]> {
        let name = self.name(&parts.first());
        let mention = Expr { span: name.span, kind: ExprKind::Name(self.new_name(&name.text, name.span)) };
        let drawn = clause(Clause::Drawn { name: name.text.clone() }, vec![mention], span);
        let values = vec![self.expr(parts.first())?];
        let kind = StatementKind::Declare { kind: Declaration::Constant, names: vec![name], values };
        Ok([clause(Clause::Drawing, Vec::new(), span), Statement { kind, span }, drawn])
    }

    /// An `esempio` or a `caso`.
    fn example(&mut self, keyword: &Pair, mut parts: Parts) -> Result<Statement> {
        let mut values = Vec::new();
        while let Some(input) = parts.optional(Rule::operation) {
            values.push(self.operators(&mut Parts::of(input))?);
        }
        let has_expected = parts.optional(Rule::arrow).is_some();
        if has_expected {
            values.push(self.expr(parts.first())?);
        }
        let kind = Clause::Case { printed: keyword.as_rule() == Rule::ESEMPIO, has_expected };
        Ok(clause_with_its_values(kind, values, self.span(keyword)))
    }

    fn filed(&mut self, keyword: &Pair, mut parts: Parts) -> Result<Statement> {
        let mut values = Vec::new();
        if let Some(message) = parts.optional(Rule::text) {
            values.push(self.text(message)?);
        }
        parts.expect(Rule::DA);
        values.push(self.text(parts.first())?);
        let options = self.options(parts, &mut values)?;
        let kind = match (keyword.as_rule(), setting_of(keyword)) {
            (Rule::SOLUZIONE, _) => Filed::Solution,
            (Rule::ERRORE_TIPICO, _) => Filed::Mistake,
            (Rule::CASI, _) => Filed::Cases,
            (_, Some(Setting::Starter)) => Filed::Starter,
            (_, Some(Setting::Fragment)) => Filed::Fragment,
            (rule, _) => unreachable!("{rule:?} takes no file"),
        };
        Ok(clause_with_its_values(Clause::Filed { kind, options }, values, self.span(keyword)))
    }

    /// An `errore_tipico` with no parameters of its own takes the solution's.
    fn mistake(
        &mut self,
        keyword: &Pair,
        mut parts: Parts,
        solution_parameters: Option<&Pair>,
    ) -> Result<Statement> {
        let message = self.text(parts.first())?;
        let mut function = self.block_function(keyword, "errore_tipico", &mut parts)?;
        if function.parameters.is_empty() {
            function.parameters = self.parameter_list(solution_parameters.cloned())?;
        }
        Ok(clause(Clause::Mistake, vec![message, function_value(function)], self.span(keyword)))
    }

    fn setting(&mut self, keyword: &Pair, parts: Parts) -> Result<Statement> {
        let setting = setting_of(keyword).expect("the grammar has no other");
        let mut values = Vec::new();
        let options = self.options(parts, &mut values)?;
        Ok(clause_with_its_values(Clause::Setting { setting, options }, values, self.span(keyword)))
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

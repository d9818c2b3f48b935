//! Statements and their blocks, functions among them.

use std::path::Path;

use super::{Builder, Pair, Parts};
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Diagnostic, Result, error, fault};
use crate::source::Span;
use crate::syntax::ast::*;
use crate::syntax::{Rule, code, foreign, keywords};

/// The statements that cannot be inside a block. Nor can a `parametro`, which shares its rule with `sia`.
const TOP_LEVEL_ONLY: [Rule; 8] = [
    Rule::structure,
    Rule::import,
    Rule::test,
    Rule::sheet,
    Rule::criterion,
    Rule::adaptation,
    Rule::exercise,
    Rule::borrowed,
];

impl Builder<'_> {
    pub(super) fn statements(&mut self, block: Pair) -> Result<Block> {
        block.into_inner().map(|pair| self.statement(pair)).collect()
    }

    pub(super) fn block(&mut self, parts: &mut Parts) -> Result<Block> {
        let block = parts.expect(Rule::block);
        self.nested(self.span(&block), |builder| builder.statements(block))
    }

    /// A block and the `fine` that closes `opener`.
    pub(super) fn closed_block(&mut self, opener: &Pair, parts: &mut Parts) -> Result<Block> {
        let block = self.block(parts)?;
        self.end(opener, parts)?;
        Ok(block)
    }

    pub(super) fn statement(&mut self, pair: Pair) -> Result<Statement> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::INTERROMPI => StatementKind::Break,
            Rule::CONTINUA => StatementKind::Continue,
            Rule::action => self.action(parts)?,
            _ => self.keyword_statement(rule, &parts.first(), parts)?,
        };
        Ok(Statement { kind, span })
    }

    fn keyword_statement(&mut self, rule: Rule, keyword: &Pair, mut parts: Parts) -> Result<StatementKind> {
        if TOP_LEVEL_ONLY.contains(&rule) {
            self.require_top_level(keyword)?;
        }
        Ok(match rule {
            Rule::declaration => self.declaration(keyword, parts)?,
            Rule::branch => self.branch(keyword, parts)?,
            Rule::while_loop => {
                let condition = self.condition(parts.first())?;
                StatementKind::While { condition, body: self.closed_block(keyword, &mut parts)? }
            }
            Rule::for_loop => {
                let (names, over) = self.for_head(&mut parts)?;
                StatementKind::For { names, over, body: self.closed_block(keyword, &mut parts)? }
            }
            Rule::repeat_loop => self.repeat(keyword, parts)?,
            Rule::function => {
                let name = self.name(&parts.first());
                let function = self.block_function(keyword, &name.text, &mut parts)?;
                StatementKind::Function { name, function }
            }
            Rule::return_statement => StatementKind::Return(self.optional_expr(&mut parts)?),
            Rule::attempt => {
                let body = self.block(&mut parts)?;
                parts.expect(Rule::CATTURA);
                let error = parts.optional(Rule::name).map(|name| self.name(&name));
                StatementKind::Attempt { body, error, handler: self.closed_block(keyword, &mut parts)? }
            }
            Rule::structure => {
                let name = self.name(&parts.first());
                let fields = self.parameters(&mut parts)?;
                self.end(keyword, &mut parts)?;
                let function =
                    self.function(&name.text, FunctionKind::Constructor, fields, Vec::new(), name.span);
                StatementKind::Function { name, function }
            }
            Rule::import => self.import(parts)?,
            Rule::test => self.test(keyword, parts)?,
            Rule::sheet => self.titled(parts, |options| Clause::Sheet { options })?,
            Rule::criterion => self.titled(parts, |options| Clause::Criterion { options })?,
            Rule::adaptation => self.titled(parts, |options| Clause::Adaptation { options })?,
            Rule::borrowed => self.borrowed(parts)?,
            Rule::exercise => self.exercise(keyword, parts)?,
            _ => unreachable!("{rule:?} is no statement"),
        })
    }

    fn require_top_level(&self, keyword: &Pair) -> Result<()> {
        if self.nesting == 0 {
            return Ok(());
        }
        Err(error!("`{}` non può stare dentro un blocco o una funzione", keyword.as_str())
            .at(self.span(keyword))
            .code(code::UNBALANCED_BLOCKS)
            .help("spostalo fuori da ogni blocco, al livello principale del file"))
    }

    fn declaration(&mut self, keyword: &Pair, mut parts: Parts) -> Result<StatementKind> {
        let kind = match keyword.as_rule() {
            Rule::SIA => Declaration::Variable,
            Rule::COSTANTE => Declaration::Constant,
            Rule::PARAMETRO => {
                self.require_top_level(keyword)?;
                Declaration::Parameter
            }
            rule => unreachable!("{rule:?} declares nothing"),
        };
        let names = self.names(&mut parts);
        let values = self.exprs(&mut parts)?;
        self.check_counts(names.len(), &values)?;
        Ok(StatementKind::Declare { kind, names, values })
    }

    fn names(&mut self, parts: &mut Parts) -> Vec<Name> {
        parts.expect(Rule::names).into_inner().map(|name| self.name(&name)).collect()
    }

    fn check_counts(&self, names: usize, values: &[Expr]) -> Result<()> {
        if values.len() == names || values.len() == 1 {
            return Ok(());
        }
        let decimal_comma = values.windows(2).find_map(|pair| self.decimal_comma(&pair[0], &pair[1]));
        Err(decimal_comma.unwrap_or_else(|| {
            error!(
                "a sinistra di `=` c'è posto per {}, a destra ce ne sono {}",
                counted(names, "valore", "valori"),
                values.len()
            )
            .code(fault::WRONG_COUNT)
            .at(values[0].span.to(values[values.len() - 1].span))
            .help("scrivi un nome per ogni valore; per fare una lista servono le quadre: `[1, 2, 3]`")
        }))
    }

    /// The error for two expressions that are one number written the Italian way.
    pub(super) fn decimal_comma(&self, left: &Expr, right: &Expr) -> Option<Diagnostic> {
        let (before, after) = (self.file.slice(left.span), self.file.slice(right.span));
        let whole = &before[before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len()..];
        let decimals = &after[..after.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len()];
        let span =
            Span { start: left.span.end - whole.len() as u32, end: right.span.start + decimals.len() as u32 };
        (left.span.end + 1 == right.span.start && !whole.is_empty() && !decimals.is_empty())
            .then(|| foreign::decimal_comma(whole, decimals, span))
    }

    fn action(&mut self, mut parts: Parts) -> Result<StatementKind> {
        let mut targets = self.exprs(&mut parts)?;
        let Some(assign) = parts.optional(Rule::assign) else {
            if let [first, second, ..] = &targets[..] {
                let is_a_call = |expr: &Expr| matches!(expr.kind, ExprKind::Call(..));
                return Err(self.decimal_comma(first, second).unwrap_or_else(|| {
                    error!("questi valori separati da virgole non formano un'istruzione")
                        .at(first.span.to(second.span))
                        .help(if is_a_call(first) && !is_a_call(second) {
                            "forse la `)` si chiude troppo presto: spostala in fondo alla riga"
                        } else {
                            "separa le istruzioni con `;` o andando a capo"
                        })
                }));
            }
            return Ok(StatementKind::Expression(targets.remove(0)));
        };
        let mut values = self.exprs(&mut parts)?;
        targets.iter().try_for_each(|target| self.check_target(target))?;
        self.check_counts(targets.len(), &values)?;
        let operator = match assign.as_str() {
            "=" => return Ok(StatementKind::Assign { targets, values }),
            "+=" => Arithmetic::Add,
            "*=" => Arithmetic::Multiply,
            "/=" => Arithmetic::Divide,
            // Only `-=` is left, with any of the dashes that stand for a minus.
            _ => Arithmetic::Subtract,
        };
        if targets.len() > 1 {
            return Err(error!("`{}` cambia una sola cosa alla volta", assign.as_str())
                .at(self.span(&assign))
                .help("scrivi un'istruzione per ciascuna"));
        }
        Ok(StatementKind::Update { target: targets.remove(0), operator, value: values.remove(0) })
    }

    fn check_target(&self, target: &Expr) -> Result<()> {
        let help = match &target.kind {
            ExprKind::Name(_) | ExprKind::Index(..) | ExprKind::Slice(..) | ExprKind::Field(..) => {
                return Ok(());
            }
            ExprKind::Call(..) => {
                "un elemento si indica con le quadre, `v[i] = 1`; una funzione si definisce con `funzione f(x) … fine`"
            }
            ExprKind::List(_) => "per assegnare più variabili togli le quadre: `a, b = coppia`",
            _ => "a sinistra di `=` va la variabile, a destra il valore; per confrontare si usa `==`",
        };
        Err(error!("a questo non si può assegnare un valore").at(target.span).help(help))
    }

    fn branch(&mut self, keyword: &Pair, mut parts: Parts) -> Result<StatementKind> {
        let (mut arms, mut otherwise) = (Vec::new(), Vec::new());
        loop {
            arms.push((self.condition(parts.first())?, self.block(&mut parts)?));
            if parts.optional(Rule::ALTRIMENTI).is_none() {
                break;
            }
            if parts.optional(Rule::SE).is_none() {
                otherwise = self.block(&mut parts)?;
                break;
            }
        }
        self.end(keyword, &mut parts)?;
        Ok(StatementKind::Branch { arms, otherwise })
    }

    pub(super) fn for_head(&mut self, parts: &mut Parts) -> Result<(Vec<Name>, Box<Iteration>)> {
        let names = self.names(parts);
        if parts.optional(Rule::IN).is_some() {
            return Ok((names, Box::new(Iteration::Each(self.expr(parts.first())?))));
        }
        if let [_, second, ..] = &names[..] {
            return Err(error!("un ciclo `per … da … a …` ha un solo contatore")
                .at(second.span)
                .help("per due contatori metti un ciclo dentro l'altro"));
        }
        let from = self.expr(parts.expect(Rule::expr))?;
        let to = self.expr(parts.expect(Rule::expr))?;
        let step = parts.optional(Rule::PASSO).map(|_| self.expr(parts.first())).transpose()?;
        Ok((names, Box::new(Iteration::Range { from, to, step })))
    }

    fn repeat(&mut self, keyword: &Pair, mut parts: Parts) -> Result<StatementKind> {
        if let Some(count) = self.optional_expr(&mut parts)? {
            return Ok(StatementKind::Times { count, body: self.closed_block(keyword, &mut parts)? });
        }
        let body = self.block(&mut parts)?;
        let until = match Parts::of(parts.clone().first()).ahead(Rule::expr) {
            Some(condition) => Some(self.condition(condition)?),
            None => self.end(keyword, &mut parts).map(|_| None)?,
        };
        Ok(StatementKind::Repeat { body, until })
    }

    /// Checks the word after `fine`, and gives the span of the two.
    pub(super) fn end(&self, opener: &Pair, parts: &mut Parts) -> Result<Span> {
        let mut end = Parts::of(parts.expect(Rule::end));
        let fine = self.span(&end.first());
        let Some(word) = end.next() else { return Ok(fine) };
        let (opened, written, span) = (opener.as_str(), word.as_str(), fine.to(self.span(&word)));
        if written.eq_ignore_ascii_case(opened) {
            return Ok(span);
        }
        let problem = if word.as_rule() == Rule::QUANDO {
            error!("`fine quando` chiude solo un `ripeti` senza `volte`")
                .help("per uscire prima da un altro ciclo scrivi `se … allora interrompi fine`")
        } else if keywords::opens_block(written) {
            error!("qui si chiude `{opened}`, ma c'è scritto `fine {written}`").help(format!(
                "se prima manca un `fine`, aggiungilo; altrimenti scrivi `fine {opened}` o solo `fine`"
            ))
        } else {
            let help = match foreign::keyword_advice(written) {
                Some(advice) => advice.into(),
                None => {
                    format!("scrivi `fine` o `fine {opened}`, e vai a capo prima dell'istruzione successiva")
                }
            };
            error!("dopo `fine` non può esserci `{written}`").help(help)
        };
        Err(problem.code(code::UNBALANCED_BLOCKS).at(span).also(self.span(opener), "il blocco inizia qui"))
    }

    fn import(&mut self, mut parts: Parts) -> Result<StatementKind> {
        let literal = self.text(parts.first())?;
        let Some(Literal::Text(path)) = literal.literal() else {
            return Err(error!("il percorso di un `importa` deve essere un testo fisso, senza `{{…}}`")
                .at(literal.span));
        };
        let name = match parts.nth(1) {
            Some(name) => self.name(&name),
            None => {
                let stem = Path::new(&**path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
                if !keywords::is_name(stem) {
                    return Err(error!("`{stem}` non può essere il nome di un modulo")
                        .at(literal.span)
                        .help(format!("scegli tu il nome: `importa \"{path}\" come modulo`")));
                }
                self.new_name(stem, literal.span)
            }
        };
        Ok(StatementKind::Import { path: path.to_string(), name })
    }

    /// The parameters and body that follow `keyword`.
    pub(super) fn block_function(
        &mut self,
        keyword: &Pair,
        name: &str,
        parts: &mut Parts,
    ) -> Result<Box<Function>> {
        let parameters = self.parameter_list(parts.optional(Rule::parameters))?;
        let body = self.block(parts)?;
        let span = self.span(keyword).to(self.end(keyword, parts)?);
        Ok(self.function(name, FunctionKind::Plain, parameters, body, span))
    }

    pub(super) fn parameter_list(&mut self, list: Option<Pair>) -> Result<Vec<Parameter>> {
        let Some(list) = list else { return Ok(Vec::new()) };
        self.nested(self.span(&list), |builder| builder.parameters(&mut Parts::of(list)))
    }

    fn parameters(&mut self, parts: &mut Parts) -> Result<Vec<Parameter>> {
        let mut parameters = Vec::new();
        while let Some(mut parameter) = parts.optional(Rule::parameter).map(Parts::of) {
            let name = self.name(&parameter.first());
            parameters.push(Parameter { name, default: self.optional_expr(&mut parameter)? });
        }
        Ok(parameters)
    }

    pub(super) fn function(
        &mut self,
        name: &str,
        kind: FunctionKind,
        parameters: Vec<Parameter>,
        body: Block,
        span: Span,
    ) -> Box<Function> {
        self.functions += 1;
        Box::new(Function { id: self.functions - 1, name: name.into(), kind, parameters, body, span })
    }
}

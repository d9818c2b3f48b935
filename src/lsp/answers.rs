//! `assist`'s answers in the protocol's terms.

use ls_types::*;

use super::positions::Positions;
use super::workspace::View;
use crate::assist::{self, Place, Role, Symbol};
use crate::diagnostic::Result;
use crate::source::{SourceFile, normalize};
use crate::syntax::layout;

impl View<'_> {
    /// The offset asked about, and the text before it.
    fn cursor(&self, place: &TextDocumentPositionParams) -> (usize, &str) {
        let offset = self.positions.offset(place.position);
        (offset, &self.document.file().text[..offset])
    }

    pub fn edit(&self, edits: Vec<TextEdit>) -> WorkspaceEdit {
        WorkspaceEdit::new([(self.uri.clone(), edits)].into())
    }
}

fn kinds(role: Role) -> (CompletionItemKind, SymbolKind) {
    match role {
        Role::Variable | Role::Parameter => (CompletionItemKind::VARIABLE, SymbolKind::VARIABLE),
        Role::Constant => (CompletionItemKind::CONSTANT, SymbolKind::CONSTANT),
        Role::Function => (CompletionItemKind::FUNCTION, SymbolKind::FUNCTION),
        Role::Structure => (CompletionItemKind::STRUCT, SymbolKind::STRUCT),
        Role::Field => (CompletionItemKind::FIELD, SymbolKind::FIELD),
        Role::Module => (CompletionItemKind::MODULE, SymbolKind::MODULE),
        Role::Section | Role::Keyword => (CompletionItemKind::KEYWORD, SymbolKind::NAMESPACE),
    }
}

pub fn completion(view: &View, parameters: CompletionParams) -> Result<Vec<CompletionItem>> {
    let (offset, before) = view.cursor(&parameters.text_document_position);
    let word = view.positions.range(offset - assist::last_word(before).len()..offset);
    let item = |assist::Completion { word: text, role, signature, help }| CompletionItem {
        label: text.into(),
        kind: Some(kinds(role).0),
        detail: signature.map(ToString::to_string),
        documentation: help.map(|help| Documentation::MarkupContent(markdown(help.into()))),
        text_edit: Some(TextEdit::new(word, text.into()).into()),
        ..CompletionItem::default()
    };
    Ok(view.document.completions(before, offset).into_iter().map(item).collect())
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// A user's comment must not become a link or a picture. Its pieces of code can stay.
fn as_text(comment: &str) -> String {
    let is_balanced = comment.matches('`').count().is_multiple_of(2) && !comment.contains("``");
    let (mut escaped, mut in_code) = (String::new(), false);
    for c in comment.chars() {
        let needs_escaping = match c {
            '`' if is_balanced => {
                in_code = !in_code;
                false
            }
            '`' => true,
            _ => !in_code && "\\*_[]<>!#&~|".contains(c),
        };
        if needs_escaping {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn hover(view: &View, parameters: HoverParams) -> Result<Option<Hover>> {
    let (offset, _) = view.cursor(&parameters.text_document_position_params);
    let code = |code: String| format!("```gioco\n{code}\n```");
    Ok(view.document.help(offset).map(|help| {
        let parts = [Some(code(help.heading)), Some(as_text(&help.text)), help.example.map(code)];
        let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
        Hover { contents: HoverContents::Markup(markdown(parts.join("\n\n"))), range: None }
    }))
}

pub fn signature(view: &View, parameters: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
    let (offset, before) = view.cursor(&parameters.text_document_position_params);
    let Some(help) = assist::open_call(before).and_then(|call| view.document.call_help(&call, offset)) else {
        return Ok(None);
    };
    let (label, places) = help.signature.written();
    let units = |offset: usize| label[..offset].encode_utf16().count() as u32;
    let parameter = |place: &std::ops::Range<usize>| ParameterInformation {
        label: ParameterLabel::LabelOffsets([units(place.start), units(place.end)]),
        documentation: None,
    };
    // To the protocol, a position past the last parameter means that none is active.
    let active_parameter = Some(help.parameter.unwrap_or(places.len()) as u32);
    let information = SignatureInformation {
        parameters: Some(places.iter().map(parameter).collect()),
        documentation: Some(Documentation::MarkupContent(markdown(as_text(&help.text)))),
        active_parameter,
        label,
    };
    Ok(Some(SignatureHelp { signatures: vec![information], active_signature: Some(0), active_parameter }))
}

pub fn definition(view: &View, parameters: GotoDefinitionParams) -> Result<Option<Location>> {
    let (offset, _) = view.cursor(&parameters.text_document_position_params);
    Ok(view.document.definition(offset).and_then(|Place { file, name, .. }| {
        if view.document.file().contains(*name) {
            return Some(Location::new(view.uri.clone(), view.positions.span(*name)));
        }
        let (uri, text) = view.workspace.locate(file)?;
        Some(Location::new(uri, Positions::new(&text, file).span(*name)))
    }))
}

pub fn prepare_rename(view: &View, place: TextDocumentPositionParams) -> Result<Range> {
    Ok(view.positions.range(view.document.renamable(view.cursor(&place).0)?))
}

pub fn rename(view: &View, parameters: RenameParams) -> Result<WorkspaceEdit> {
    let (offset, _) = view.cursor(&parameters.text_document_position);
    let name = normalize(parameters.new_name.trim());
    let places = view.document.rename(offset, &name, &mut &*view.workspace)?;
    let edit = |place| TextEdit::new(view.positions.range(place), name.to_string());
    Ok(view.edit(places.into_iter().map(edit).collect()))
}

pub fn symbols(view: &View, _: DocumentSymbolParams) -> Result<Vec<DocumentSymbol>> {
    Ok(view.document.outline().iter().filter_map(|symbol| outlined(view, symbol)).collect())
}

fn outlined(view: &View, symbol: &Symbol) -> Option<DocumentSymbol> {
    let place = symbol.place.as_ref()?;
    let fields = || symbol.members().filter_map(|field| outlined(view, field)).collect();
    #[expect(deprecated, reason = "the protocol's own field")]
    Some(DocumentSymbol {
        name: symbol.name.clone(),
        detail: symbol.signature.as_ref().map(ToString::to_string),
        kind: kinds(symbol.role).1,
        range: view.positions.span(place.whole),
        selection_range: view.positions.span(place.name),
        children: (symbol.role == Role::Structure).then(fields),
        tags: None,
        deprecated: None,
    })
}

/// Formatting needs only the text, and so does not wait for the analysis. A file with a mistake of syntax is
/// left alone.
pub fn formatting(written: &str) -> Vec<TextEdit> {
    let file = SourceFile::loose("", normalize(written).into());
    let new = layout::formatted(&file).ok().filter(|new| *new != file.text);
    let whole = || Positions::new(written, &file).range(0..file.text.len());
    new.map(|new| TextEdit::new(whole(), new)).into_iter().collect()
}

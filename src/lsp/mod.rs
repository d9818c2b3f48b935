//! `gioco lsp`: the Language Server Protocol over standard input and output, as a front end of `assist`.

mod answers;
mod positions;
mod problems;
mod workspace;

use std::time::Duration;

use ls_types::notification::{self, Notification as _};
use ls_types::request::{self, Request as _};
use ls_types::*;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use workspace::{View, Workspace};

use crate::diagnostic::{Diagnostic, Result};

/// Problems are worked out after a pause this long, so a burst of keys costs one analysis.
const PAUSE: Duration = Duration::from_millis(5);

/// Serves until the editor is done, and gives the exit status that the protocol asks for.
pub fn serve() -> Result<u8> {
    let (connection, threads) = Connection::stdio();
    let status = Server { connection, workspace: Workspace::default(), is_shut_down: false }.run()?;
    threads.join().map_err(|_| broken())?;
    Ok(status)
}

fn broken() -> Diagnostic {
    Diagnostic::usage("dall'editor non arrivano messaggi del Language Server Protocol")
}

fn capabilities() -> ServerCapabilities {
    let triggers = |characters: &str| Some(characters.chars().map(String::from).collect());
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::FULL),
            save: Some(TextDocumentSyncSaveOptions::Supported(true)),
            ..Default::default()
        })),
        code_action_provider: Some(CodeActionProviderCapability::Simple(true)),
        completion_provider: Some(CompletionOptions {
            trigger_characters: triggers("."),
            ..Default::default()
        }),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: triggers("(,"),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

struct Server {
    connection: Connection,
    workspace: Workspace,
    is_shut_down: bool,
}

impl Server {
    fn run(mut self) -> Result<u8> {
        let (id, _) = self.connection.initialize_start().map_err(|_| broken())?;
        let about = ServerInfo { name: "gioco".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        self.send(Response::new_ok(
            id,
            serde_json::json!({ "capabilities": capabilities(), "serverInfo": about }),
        ));
        while let Some(message) = self.next_message() {
            match message {
                Message::Request(request) => {
                    let response = self.answer(request);
                    self.send(response);
                }
                Message::Notification(Notification { method, .. })
                    if method == notification::Exit::METHOD =>
                {
                    break;
                }
                // Nobody can be told of a malformed notification.
                Message::Notification(notification) => _ = self.take_note(notification),
                Message::Response(_) => {}
            }
        }
        Ok(u8::from(!self.is_shut_down))
    }

    fn next_message(&mut self) -> Option<Message> {
        if let Ok(message) = self.connection.receiver.recv_timeout(PAUSE) {
            return Some(message);
        }
        for uri in self.workspace.take_unreported() {
            let problems = self.workspace.view(&uri).map(|view| problems::diagnostics(&view));
            self.publish(uri, problems.unwrap_or_else(|refusal| vec![problems::about_the_file(&refusal)]));
        }
        self.connection.receiver.recv().ok()
    }

    fn publish(&self, uri: Uri, diagnostics: Vec<ls_types::Diagnostic>) {
        let version = self.workspace.version(&uri);
        let parameters = PublishDiagnosticsParams { uri, diagnostics, version };
        self.send(Notification::new(notification::PublishDiagnostics::METHOD.into(), parameters));
    }

    /// If the editor has gone, the next read ends the server.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match &*method {
            notification::DidOpenTextDocument::METHOD => {
                let document = serde_json::from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.set(document.uri, document.version, document.text);
            }
            notification::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, mut content_changes } =
                    serde_json::from_value(params)?;
                if let Some(change) = content_changes.pop() {
                    self.workspace.set(text_document.uri, text_document.version, change.text);
                }
            }
            notification::DidSaveTextDocument::METHOD => self.workspace.forget_imports(),
            notification::DidCloseTextDocument::METHOD => {
                let uri = serde_json::from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.workspace.close(&uri);
                self.publish(uri, Vec::new());
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, request: Request) -> Response {
        match &*request.method {
            _ if self.is_shut_down => {
                refusal(request, ErrorCode::InvalidRequest, "il server è già stato fermato")
            }
            request::Shutdown::METHOD => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            request::CodeActionRequest::METHOD => self.reply(request, problems::quick_fixes),
            request::Completion::METHOD => self.reply(request, answers::completion),
            request::HoverRequest::METHOD => self.reply(request, answers::hover),
            request::SignatureHelpRequest::METHOD => self.reply(request, answers::signature),
            request::GotoDefinition::METHOD => self.reply(request, answers::definition),
            request::PrepareRenameRequest::METHOD => self.reply(request, answers::prepare_rename),
            request::Rename::METHOD => self.reply(request, answers::rename),
            request::DocumentSymbolRequest::METHOD => self.reply(request, answers::symbols),
            request::Formatting::METHOD => {
                let text = document_of(&request).and_then(|uri| self.workspace.text(&uri));
                Response::new_ok(request.id, text.map(answers::formatting))
            }
            _ => refusal(request, ErrorCode::MethodNotFound, "gioco non risponde a questa richiesta"),
        }
    }

    fn reply<P: serde::de::DeserializeOwned, R: serde::Serialize>(
        &self,
        request: Request,
        answer: fn(&View, P) -> Result<R>,
    ) -> Response {
        let (Some(uri), Ok(parameters)) =
            (document_of(&request), serde_json::from_value(request.params.clone()))
        else {
            return refusal(request, ErrorCode::InvalidParams, "la richiesta non è completa");
        };
        // A file that is too large has had its diagnostic, and an error for each key would only annoy.
        match self.workspace.view(&uri).map(|view| answer(&view, parameters)) {
            Ok(Ok(result)) => Response::new_ok(request.id, result),
            Ok(Err(problem)) => refusal(request, ErrorCode::RequestFailed, &problem.message),
            Err(_) => Response::new_ok(request.id, ()),
        }
    }
}

fn document_of(request: &Request) -> Option<Uri> {
    serde_json::from_value(request.params["textDocument"]["uri"].clone()).ok()
}

fn refusal(request: Request, code: ErrorCode, message: &str) -> Response {
    Response::new_err(request.id, code as i32, message.into())
}

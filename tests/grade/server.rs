//! Starting `gioco rivedi`, and speaking HTTP to it as its page would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::common::GIOCO;

/// A running server, on the folder `v`.
pub struct Page {
    server: Child,
    pub host: String,
    pub secret: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    #[track_caller]
    pub fn refusal(self, words: &str) {
        assert!(self.status == 409 && self.body.contains(words), "{self:?}");
    }
}

impl Page {
    pub fn open(folder: &Path, environment: &[(&str, &str)]) -> Page {
        let mut command = Command::new(GIOCO);
        command
            .args(["rivedi", "v", "--senza-browser"])
            .current_dir(folder)
            .envs(environment.iter().copied());
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| Some(line.trim().strip_prefix("http://")?.to_owned())).unwrap();
        let (host, secret) = address.trim_end_matches('/').split_once('/').unwrap();
        Page { host: host.into(), secret: secret.into(), server }
    }

    pub fn send(&self, start: &str, headers: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(
            stream,
            "{start} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        )
        .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET /{}/{path}", self.secret), &format!("Host: {}", self.host), "")
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.send(
            &format!("POST /{}/{path}", self.secret),
            &format!("Host: {0}\r\nOrigin: http://{0}", self.host),
            &body,
        )
    }

    /// The values of the fields called `name` on a screen.
    pub fn values(&self, path: &str, name: &str) -> Vec<String> {
        let (screen, opening) = (self.get(path).success(), format!("name=\"{name}\" value=\""));
        let value = |rest: &str| quick_xml::escape::unescape(rest.split('"').next().unwrap()).unwrap().into();
        screen.split(&opening).skip(1).map(value).collect()
    }

    pub fn decide(&self, students: &[&str], item: &str, fields: &[(&str, &str)]) -> Reply {
        let shown =
            |student: &&str| self.values(&format!("voto?studente={student}&voce={item}"), "chi").remove(0);
        let shown: Vec<String> = students.iter().map(shown).collect();
        self.post(
            "decidi",
            &shown.iter().map(|shown| ("chi", &**shown)).chain(fields.iter().copied()).collect::<Vec<_>>(),
        )
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

//! Gives a changed file its checksum back, so that what is behind the checksum is read too.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn resealed(bytes: &[u8], seal: fn(&mut Map<String, Value>)) -> Vec<u8> {
    let Ok(mut json) = serde_json::from_slice(bytes) else { return bytes.into() };
    seal(&mut json);
    Value::Object(json).to_string().into()
}

pub fn homework(bytes: &[u8]) -> Vec<u8> {
    resealed(bytes, |json| {
        let contents = json.get("compito").map(Value::to_string).unwrap_or_default();
        json.insert("impronta".into(), hexadecimal(&Sha256::digest(contents)).into());
    })
}

pub fn results(bytes: &[u8]) -> Vec<u8> {
    resealed(bytes, |json| {
        json.shift_remove("controllo");
        let contents = Value::Object(json.clone()).to_string();
        let digest = Sha256::new().chain_update((contents.len() as u64).to_le_bytes()).chain_update(contents);
        json.insert("controllo".into(), hexadecimal(&digest.finalize()[..12]).into());
    })
}

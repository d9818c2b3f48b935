//! A short name for some contents, which changes whenever they do.

use sha2::{Digest, Sha256};

/// Far more than chance could defeat, and little to store.
const BYTES: usize = 12;

pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        // The lengths keep `ab`, `c` apart from `a`, `bc`.
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}

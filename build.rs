//! What Cargo cannot know by itself.

fn main() {
    // The scripts are bundled into the binary.
    println!("cargo::rerun-if-changed=scripts");

    // Windows gives a main thread 1 or 2 MiB of stack, and gioco's limits are made for 8.
    let is = |setting: &str, value: &str| std::env::var(setting).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_OS", "windows") {
        let flag = if is("CARGO_CFG_TARGET_ENV", "msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
}

//! The bundled packs and the browser client are embedded, so adding or deleting one of their files must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=src/frontend/web/client");
}

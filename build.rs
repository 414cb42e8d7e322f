//! Strips the presets of their white space, which an embed would otherwise download.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=presets");
    for entry in fs::read_dir("presets")? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "json") {
            let (text, mut compact) = (fs::read(entry.path())?, Vec::new());
            let mut reader = serde_json::Deserializer::from_slice(&text);
            serde_transcode::transcode(&mut reader, &mut serde_json::Serializer::new(&mut compact))?;
            fs::write(Path::new(&env::var("OUT_DIR")?).join(entry.file_name()), compact)?;
        }
    }
    Ok(())
}

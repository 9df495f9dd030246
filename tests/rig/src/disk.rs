use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub fn put(path: impl Into<PathBuf>, content: impl AsRef<[u8]>) -> PathBuf {
    let path = path.into();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

/// Every file below `root`, hidden ones too, as `path=content`.
pub fn tree(root: &Path) -> Vec<String> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
            if entry.file_type().unwrap().is_dir() {
                folders.push(entry.path());
            } else if let Ok(content) = fs::read(entry.path()) {
                files.insert(entry.path().strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/"), content);
            }
        }
    }
    files.into_iter().map(|(path, content)| format!("{path}={}", String::from_utf8_lossy(&content))).collect()
}

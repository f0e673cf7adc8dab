//! Media files that the table must play without.

use std::collections::BTreeMap;

use super::{Defect, Findings, MOST_FOUND};

pub(super) fn find(findings: &mut Findings) {
    let (level, mut faults) = (findings.level, BTreeMap::new());
    let found = level.files().iter().filter_map(|(file, medium)| {
        let fault = faults.entry((&file.name, medium));
        Some((file, fault.or_insert_with(|| level.media().fault(file, *medium)).clone()?))
    });
    for (file, fault) in found.take(MOST_FOUND) {
        let help = "put a good copy in the level's folder; until then the table plays without it";
        findings.add(Defect::BadMedia, &file.span, format!("`{}` {fault}", file.name), help.into());
    }
}

//! Builds the manual: the README, and every file of the repository that its links lead to. A broken link is an error.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream, html};

use crate::sources::{escaped, files_in, read};

/// Its pages lie in `folder` as their files do in `root`, so a link changes only at its end.
pub fn build(root: &Path, folder: &Path) -> Result<()> {
    let root = root.canonicalize()?;
    let (mut waiting, mut done) = (vec![root.join("README.md")], BTreeSet::new());
    while let Some(file) = waiting.pop() {
        if !done.insert(file.clone()) {
            continue;
        }
        let name = file
            .strip_prefix(&root)
            .with_context(|| format!("{} is outside the repository", file.display()))?;
        let place = PathBuf::from(address(&name.to_string_lossy(), &file));
        let contents = match Form::of(&file) {
            Form::Picture => fs::read(&file)?,
            Form::Markdown => page(name, &place, &markdown(&file, &mut waiting)?),
            Form::Folder => page(name, &place, &listing(&root, &files_in(&file)?)?),
            Form::Text => page(name, &place, &listing(&root, std::slice::from_ref(&file))?),
        };
        let target = folder.join(place);
        fs::create_dir_all(target.parent().unwrap_or(folder))?;
        fs::write(target, contents)?;
    }
    Ok(())
}

enum Form {
    Markdown,
    Picture,
    Folder,
    Text,
}

impl Form {
    fn of(file: &Path) -> Self {
        match file.extension().and_then(|extension| extension.to_str()) {
            _ if file.is_dir() => Self::Folder,
            Some("md") => Self::Markdown,
            Some("png" | "svg") => Self::Picture,
            _ => Self::Text,
        }
    }
}

/// What a link to `file` becomes.
fn address(link: &str, file: &Path) -> String {
    match Form::of(file) {
        Form::Markdown => format!("{}.html", link.trim_end_matches(".md")),
        Form::Picture => link.into(),
        Form::Folder => format!("{}/index.html", link.trim_end_matches('/')),
        Form::Text => format!("{link}.html"),
    }
}

fn page(name: &Path, place: &Path, body: &str) -> Vec<u8> {
    let (title, site) = (escaped(&name.to_string_lossy()), "../".repeat(place.components().count()));
    format!(include_str!("page.html"), title = title, site = site, body = body).into_bytes()
}

fn listing(root: &Path, files: &[PathBuf]) -> Result<String> {
    let section = |file: &PathBuf| {
        let (name, text) = (file.strip_prefix(root)?.to_string_lossy(), fs::read(file)?);
        let text = str::from_utf8(&text).unwrap_or("This file is not text.");
        Ok(format!("<h2>{}</h2>\n<pre>{}</pre>\n", escaped(&name), escaped(text)))
    };
    files.iter().map(section).collect()
}

/// Adds the files that it links to to `linked`.
fn markdown(file: &Path, linked: &mut Vec<PathBuf>) -> Result<String> {
    let text = read(file)?;
    let mut events: Vec<Event> =
        TextMergeStream::new(Parser::new_ext(&text, Options::ENABLE_TABLES)).collect();
    for index in 0..events.len() {
        match &mut events[index..] {
            [Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }), ..] => {
                let (link, fragment) = dest_url.split_at(dest_url.find('#').unwrap_or(dest_url.len()));
                if !link.is_empty() && !link.contains(':') {
                    let target = file.with_file_name(link).canonicalize();
                    let target =
                        target.with_context(|| format!("{} has a broken link to {link}", file.display()))?;
                    *dest_url = (address(link, &target) + fragment).into();
                    linked.push(target);
                }
            }
            [Event::Start(Tag::Heading { id, .. }), rest @ ..] => *id = Some(anchor(rest).into()),
            [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(code), ..]
                if language.starts_with("rust") =>
            {
                // These lines are for the tests of the code.
                let is_shown = |line: &&str| line.split_whitespace().next() != Some("#");
                *code = code.split_inclusive('\n').filter(is_shown).collect::<String>().into();
            }
            _ => {}
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    Ok(body)
}

/// The name that GitHub gives the heading whose text begins these events.
fn anchor(events: &[Event]) -> String {
    let heading = events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase().replace(' ', "-")),
        _ => None,
    });
    words.collect::<String>().replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

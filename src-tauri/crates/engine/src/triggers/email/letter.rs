//! What a trigger makes of one mail.

use bytes::Bytes;
use filewright_base::{Size, catch_panic, words};
use filewright_steps::Particulars;
use filewright_storage::{FileName, Heading};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::parsers::MessageStream;
use mail_parser::{Encoding, HeaderName, Message, MessageParser, MessagePart, MimeHeaders};
use ring::digest;

use crate::model::{EmailTrigger, MOST_MAIL_SIZE};
use crate::store::mail::Mark;

const MOST_SUBJECT_CHARS: usize = 1000;
/// For text, and for attachments that the trigger does not take.
const ROOM_FOR_THE_REST: u64 = 25 << 20;

/// Why a mail is refused.
pub type Refusal = String;

/// What stays the same when mail is moved to another server, which may add headers.
pub fn mark(heading: &Heading) -> Mark {
    let named = MessageParser::default().parse_headers(&heading.header).and_then(|headers| {
        Some(format!(
            "{} {:?} {:?}",
            headers.message_id()?,
            headers.date().map(|date| date.to_rfc3339()),
            headers.subject()
        ))
    });
    let bytes = named.map_or_else(|| [&heading.header, &heading.size.to_be_bytes()[..]].concat(), String::into_bytes);
    Mark { digest: digest::digest(&digest::SHA256, &bytes).as_ref()[..16].to_vec(), received: heading.received }
}

/// All that can be judged before the mail is fetched.
pub fn judge(trigger: &EmailTrigger, heading: &Heading) -> (Particulars, Result<(), Refusal>) {
    let headers = MessageParser::default().parse_headers(&heading.header);
    let lists = headers
        .iter()
        .flat_map(|headers| headers.header_values(HeaderName::From))
        .filter_map(|value| value.as_address());
    let senders: Vec<&str> = lists.flat_map(|list| list.iter()).map(|one| one.address().unwrap_or_default()).collect();
    let from = senders.first().copied().unwrap_or_default();
    let subject = words::shortened(headers.as_ref().and_then(Message::subject).unwrap_or_default(), MOST_SUBJECT_CHARS);
    let results = headers
        .iter()
        .flat_map(Message::headers)
        .find(|header| header.name().eq_ignore_ascii_case("Authentication-Results"));
    let results =
        results.and_then(|header| heading.header.get(header.offset_start as usize..header.offset_end as usize));
    let failed = results.and_then(|results| failed_check(&String::from_utf8_lossy(results)));
    // Base64 adds about 37%.
    let most =
        Size((trigger.max_size().0 * trigger.max_files() as u64 / 10 * 14 + ROOM_FOR_THE_REST).min(MOST_MAIL_SIZE.0));
    let stranger = senders.iter().copied().chain([from]).find(|sender| !trigger.lists(sender));
    let verdict = match (stranger, failed) {
        (Some(""), _) if !trigger.senders.is_empty() => Err("the mail names no sender".to_owned()),
        (Some(stranger), _) if !trigger.senders.is_empty() => Err(format!("{stranger} is not among the `senders`")),
        (_, Some(check)) if !trigger.senders.is_empty() => {
            Err(format!("the mail may be forged: it failed the provider's {check} check"))
        }
        _ if heading.size > most.0 => {
            Err(format!("the mail has {}, more than `max_size` and `max_files` allow", words::size(heading.size)))
        }
        _ => Ok(()),
    };
    (Particulars { from: Some(from.to_owned()), subject: Some(subject), ..Particulars::default() }, verdict)
}

/// From an `Authentication-Results` header. DMARC decides. Without it, one pass suffices, since forwarding breaks SPF.
fn failed_check(header: &str) -> Option<String> {
    let (mut depth, mut is_quoted) = (0_u32, false);
    let is_plain = |char: &char| {
        is_quoted ^= *char == '"' && depth == 0;
        depth += u32::from(*char == '(' && !is_quoted);
        let is_plain = depth == 0 && !is_quoted;
        depth = depth.saturating_sub(u32::from(*char == ')' && !is_quoted));
        is_plain
    };
    let plain = header.to_lowercase().chars().filter(is_plain).collect::<String>();
    let results: Vec<(&str, &str)> = plain
        .split(';')
        .filter_map(|part| {
            part.split_once('=').and_then(|(check, rest)| Some((check.trim(), rest.split_whitespace().next()?)))
        })
        .collect();
    let with = |checks: &[&str], outcomes: &[&str]| {
        results
            .iter()
            .find(|(check, outcome)| checks.contains(check) && outcomes.contains(outcome))
            .map(|(check, _)| check.to_uppercase())
    };
    let (lesser, fails) = (["spf", "dkim"], ["fail", "softfail", "hardfail"]);
    with(&["dmarc", "compauth"], &fails)
        .or(with(&lesser, &fails).filter(|_| with(&["dmarc", "spf", "dkim"], &["pass"]).is_none()))
}

/// Those that the trigger takes.
pub fn attachments(trigger: &EmailTrigger, raw: &[u8]) -> Result<Vec<(FileName, Bytes)>, Refusal> {
    let (mail, has_extension) = (
        catch_panic(|| MessageParser::default().parse(raw)).flatten().ok_or("the mail cannot be read")?,
        trigger.extensions.test(),
    );
    let is_signed = mail.parts.iter().any(|part| part.is_content_type("multipart", "signed"));
    let is_signature = |part: &MessagePart<'_>| {
        is_signed
            && part.content_type().and_then(|kind| kind.subtype()).is_some_and(|kind| kind.ends_with("-signature"))
    };
    let named =
        mail.parts.iter().filter(|part| !is_signature(part)).filter_map(|part| Some((name_of(part, raw)?, part)));
    let files: Vec<_> = named.filter(|(name, _)| has_extension(name)).collect();
    if files.len() > trigger.max_files() {
        return Err(format!(
            "the mail has {} attachments, and `max_files` is {}; `extensions` can leave out logos",
            files.len(),
            trigger.max_files()
        ));
    }
    if files.is_empty() && !trigger.allow_no_files {
        return Err(format!("the mail has no {}", trigger.extensions.before("attachment")));
    }
    let take = |(name, part): (FileName, &MessagePart<'_>)| match bytes_of(part, raw) {
        Some(bytes) if bytes.len() as u64 > trigger.max_size().0 => {
            Err(format!("{name} is past `max_size`, {}", trigger.max_size()))
        }
        Some(bytes) => Ok((name, bytes)),
        None => Err(format!("{name} is damaged or cut off")),
    };
    files.into_iter().map(take).collect()
}

/// As they were attached. The library would turn text into UTF-8, and lose what does not fit its label.
fn bytes_of(part: &MessagePart<'_>, raw: &[u8]) -> Option<Bytes> {
    let is_known =
        |name: &str| ["7bit", "8bit", "binary", "base64", "quoted-printable"].contains(&&*name.trim().to_lowercase());
    let is_whole = !part.is_encoding_problem && part.content_transfer_encoding().is_none_or(is_known);
    let body = raw.get(part.offset_body as usize..part.offset_end as usize).filter(|_| is_whole)?;
    // The library ends a part at the boundary's text even in the middle of a line.
    let is_cut = raw[part.offset_end as usize..].starts_with(b"--") && body.last().is_some_and(|last| *last != b'\n');
    let (end, bytes) = match part.encoding {
        // The library drops the last bytes where a sender has left the padding out.
        Encoding::Base64 => return base64_decode(&[body, b"="].concat()).map(Bytes::from),
        _ if is_cut => return None,
        Encoding::QuotedPrintable if has_bare_equals_sign(body) => return None,
        Encoding::QuotedPrintable => MessageStream::new(body).decode_quoted_printable_mime(b""),
        Encoding::None => (0, body.into()),
    };
    (end != usize::MAX).then(|| bytes.into_owned().into())
}

/// The library would drop it, or take what follows for an escape.
fn has_bare_equals_sign(quoted: &[u8]) -> bool {
    let is_escape = |rest: &[u8]| rest.get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit));
    quoted
        .split(|byte| *byte == b'\n')
        .map(|line| line.trim_ascii_end())
        .flat_map(|line| line.strip_suffix(b"=").unwrap_or(line).split(|byte| *byte == b'=').skip(1))
        .any(|rest| !is_escape(rest))
}

/// The library joins the encoded words of a name only where they are on lines of their own.
fn attachment_name(part: &MessagePart<'_>, raw: &[u8]) -> Option<String> {
    let header = String::from_utf8_lossy(raw.get(part.offset_header as usize..part.offset_body as usize)?);
    if !header.contains("?= =?") {
        return part.attachment_name().map(str::to_owned);
    }
    let folded = header.replace("?= =?", "?=\r\n =?");
    MessageParser::default().parse_headers(&folded)?.attachment_name().map(str::to_owned)
}

/// `None` for a part that is no file.
fn name_of(part: &MessagePart<'_>, raw: &[u8]) -> Option<FileName> {
    let is_file = part.attachment_name().is_some() || part.content_disposition().is_some_and(|how| how.is_attachment());
    let given = attachment_name(part, raw);
    let last = given.as_deref().and_then(|name| name.rsplit(['/', '\\']).next()).unwrap_or_default();
    let unnamed = |_| FileName::new(if part.is_message() { "attachment.eml" } else { "attachment" });
    let name = FileName::new(last.replace(char::is_control, " ").trim())
        .or_else(unnamed)
        .and_then(|name| name.with_ending(""));
    let is_resource_fork = part.is_content_type("application", "applefile");
    name.ok().filter(|_| (is_file || part.is_message()) && !part.is_multipart() && !is_resource_fork)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attachment_is_taken_as_it_was_sent_or_refused() {
        let trigger = serde_json::from_value(serde_json::json!({"mailbox": "post"})).unwrap();
        let take = |name: &str, encoding: &str, body: &str| {
            let mail = format!(
                "Content-Type: multipart/mixed; boundary=B\r\n\r\n--B\r\nContent-Disposition: attachment; filename=\"{name}\"\r\n\
                 Content-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n--B--\r\n"
            );
            let (name, bytes) = attachments(&trigger, mail.as_bytes()).ok()?.remove(0);
            Some(format!("{name}: {}", String::from_utf8_lossy(&bytes)))
        };
        assert_eq!(take("=?UTF-8?Q?M=C3=A4rz.c?= =?UTF-8?Q?sv?=", "7bit", "a").unwrap(), "März.csv: a");
        assert_eq!(take("a", "quoted-printable", "a=3D=\r\nb").unwrap(), "a: a=b");
        assert_eq!([take("a", "7bit", "x --B y"), take("a", "quoted-printable", "id=1\r\n23")], [None, None]);
    }

    #[test]
    fn dmarc_decides_and_without_it_one_pass_suffices() {
        for (header, failed) in [
            ("mx; spf=pass; dkim=pass; dmarc=fail (p=NONE)", Some("DMARC")),
            ("mx; spf=softfail (a; dkim=pass b) smtp.mailfrom=\"x; dkim=pass y\"@a; dkim=none", Some("SPF")),
            ("mx;\r\n DKIM = Fail", Some("DKIM")),
            ("mx; spf=fail; dkim=pass", None),
            ("mx; arc=pass (dmarc=fail); spf=fail; dmarc=pass", None),
            ("mx; none", None),
        ] {
            assert_eq!(failed_check(header).as_deref(), failed, "{header}");
        }
    }
}

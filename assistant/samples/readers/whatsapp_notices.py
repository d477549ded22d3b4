"""What WhatsApp writes under a person's name: marks for media, calls, polls and deletions."""

import re

# Most marks are known by their form in any language. These are plain words.
_YOU_DELETED = """
You deleted this message|Du hast diese Nachricht gelöscht|Vous avez supprimé ce message
Eliminaste este mensaje|Borraste este mensaje|Você apagou esta mensagem|Apagou esta mensagem
Eliminou esta mensagem|Hai eliminato questo messaggio|Je hebt dit bericht verwijderd
U hebt dit bericht verwijderd|Has suprimit aquest missatge|Usunąłeś(-aś) tę wiadomość
Usunięto tę wiadomość|Вы удалили данное сообщение|Вы удалили это сообщение
Ви видалили це повідомлення|Bu mesajı sildiniz|Du raderade detta meddelande
Du slettede denne besked|Du slettet denne meldingen|Poistit tämän viestin
Tuto zprávu jste odstranili|Tuto zprávu jste smazal/a
Ai șters acest mesaj|Törölted ezt az üzenetet
Διαγράψατε αυτό το μήνυμα|Anda menghapus pesan ini|Bạn đã xóa tin nhắn này|คุณลบข้อความนี้
لقد حذفت هذه الرسالة|أنت حذفت هذه الرسالة|מחקת את ההודעה הזו|आपने यह मैसेज डिलीट कर दिया
你已删除此消息|您已刪除此訊息|このメッセージを削除しました|이 메시지를 삭제했습니다
"""
_NOTICES = """
null|This message was deleted|Message deleted|Це повідомлення було видалено
Tato zpráva byla smazána|Diese Nachricht wurde gelöscht|Ce message a été supprimé
Se eliminó este mensaje|Este mensaje fue eliminado|Este mensaje ha sido eliminado
Mensagem apagada|Esta mensagem foi apagada|Esta mensagem foi eliminada
Questo messaggio è stato eliminato|Dit bericht is verwijderd|Aquest missatge s'ha suprimit
Ta wiadomość została usunięta|Данное сообщение удалено|Это сообщение удалено|Сообщение удалено
Це повідомлення видалено|Bu mesaj silindi|Detta meddelande har raderats
Det här meddelandet raderades|Denne besked blev slettet|Denne meldingen ble slettet
Tämä viesti on poistettu|Tato zpráva byla odstraněna|Acest mesaj a fost șters
Ezt az üzenetet törölték|Αυτό το μήνυμα διαγράφηκε|Pesan ini telah dihapus|Pesan ini dihapus
Tin nhắn này đã bị xóa|ข้อความนี้ถูกลบแล้ว|تم حذف هذه الرسالة|הודעה זו נמחקה
यह मैसेज डिलीट कर दिया गया|此消息已删除|这条消息已删除|此訊息已刪除
このメッセージは削除されました|삭제된 메시지입니다
Waiting for this message|Warte auf diese Nachricht|En attente de ce message
Esperando este mensaje|Aguardando mensagem|In attesa del messaggio
Live location shared|Live-Standort wird geteilt|Localisation en direct partagée
Ubicación en tiempo real compartida|Localização em tempo real compartilhada
"""
_WORDED_NOTICE = re.compile(
    r"""(?:image|photo|video|audio|sticker|gif|document|contact\ card|media|bild|dokument
          |kontaktkarte|vidéo|autocollant|fiche\ contact|imagen|imagem|vídeo|áudio|documento
          |figurinha|immagine|afbeelding|(?:video|voice)\ (?:note|message))
        \ (?:omitted|weggelassen|absente?|omise?|retirée?|omitid[oa]|ocultad[oa]|omess[oa]
          |weggelaten)$
      | (?:missed\ |silenced\ )?(?:group\ )?(?:voice|video)\ call(?:$|[.,]\ (?:\d|tap|no\ answer))
      | verpasster\ (?:sprach|video|gruppen)anruf | appel\ (?:vocal|vidéo)\ manqué
      | (?:video)?llamada\ (?:de\ voz\ )?perdida$ | chamada\ de\ (?:voz|vídeo)\ perdida
      | (?:video)?chiamata\ (?:vocale\ )?persa$ | gemiste\ (?:spraak|video)oproep
      | this\ message\ was\ deleted\ by\ | you\ received\ a\ view\ once\ | \[forwarded\]
      | (?:messages\ and\ calls|nachrichten\ und\ anrufe|les\ messages\ et\ les\ appels
          |los\ mensajes\ y\ las\ llamadas|as\ mensagens\ e|i\ messaggi\ e\ le\ chiamate)
        .{0,40}(?:end-to-end|ende-zu-ende|bout\ en\ bout|extremo\ a\ extremo|ponta\ a\ ponta)
      | [^:\n]{1,30}:\ ?https?://(?:maps\.google\.|foursquare\.)""",
    re.VERBOSE | re.IGNORECASE,
)
_POLL_OR_EVENT = re.compile(
    r"[^\n:：a-zа-я]{2,20}[:：] *\n(?:.*\n){1,9}[^\n:：]{2,20}[:：].*\(\d+ ?[^()\n]{1,20}\)"
    r"|EVENT: (?:.*\n){1,9}Event Start time: "
)
_ATTACHMENT = re.compile(r"[^\n]{1,200}\.[A-Za-z]\w{1,4} (?:\([^()\n]{2,40}\)$|•)", re.MULTILINE)
_BRACKETED_MARK = re.compile(r"(?:^|(?<=\s))<(?=[^\W\d])[^<>\n]{1,200}>$", re.MULTILINE)
_PHONE_MENTION = re.compile(r"(?<!\w)@\d{7,}")
_APP_MARK = "\u200e"  # iOS puts one before all that the person did not type
_LONGEST_MARK = 80


def _phrases(table: str) -> frozenset[str]:
    return frozenset(re.split(r"[|\n]", table.strip().casefold()))


_OWN_DELETIONS = _phrases(_YOU_DELETED)
_PHRASES = _OWN_DELETIONS | _phrases(_NOTICES)


def is_own_deletion(message: str) -> bool:
    """Only the owner of the phone is told "You deleted this message"."""
    return _as_phrase(message) in _OWN_DELETIONS


def typed_part(message: str, *, ios: bool) -> str:
    """What the person typed of `message`: all, a caption, or nothing."""
    # Right-to-left phones use the other mark, which their keyboards also put before typed text.
    short_and_marked = message.startswith("\u200f") and message.count(" ") < 4
    if ios and (message.startswith(_APP_MARK) or short_and_marked):
        return ""
    message = message.strip(f" \n{_APP_MARK}\u200f")
    if _as_phrase(message) in _PHRASES or _WORDED_NOTICE.match(message):
        return ""
    if _POLL_OR_EVENT.match(message):
        return ""
    if _ATTACHMENT.match(message):
        name, _, message = message.partition("\n")
        if message.strip() and name.startswith(message.strip()):  # a document's title, repeated
            return ""
    if ios and (mark := message.find(_APP_MARK, max(0, len(message) - _LONGEST_MARK))) > 0:
        message = "" if re.search(r"\.\w{2,4} $", message[:mark]) else message[:mark]
    if "<" in message:
        message = _BRACKETED_MARK.sub("", message.replace(_APP_MARK, ""))
    return _PHONE_MENTION.sub("", message) if "@" in message else message


def _as_phrase(message: str) -> str:
    return message[:_LONGEST_MARK].strip(f" \n.。🚫{_APP_MARK}\u200f").replace("’", "'").casefold()

// The words of short notices, by language.

/** Beginnings of words, as patterns. */
export interface Wording {
  /** What programs print when they fail. These are whole words. */
  error: string;
  /** The site does not work. */
  trouble: string;
  /** An apology, or a plea to wait. An emptied list may have that too. */
  apology: string;
  /** The page's matter is over, sold out or put off, or its list has nothing. */
  end: string;
}

export const WORDINGS: Record<string, Wording> = {
  en: {
    error: "errors?",
    trouble:
      "(?:could|can)(?: ?not|n?.t) (?:be )?(?:load|fetch|retriev|connect|display|show|reach|complet|process)|unable to|failed|" +
      "went wrong|gone wrong|(?:having|experiencing) (?:\\S+ ){0,2}(?:trouble|problem|issue|difficult)|(?:was|been) a problem|" +
      "technical (?:problem|issue|difficult|fault)|maintenance|temporarily|timed out|overload|too many (?:request|connect)|" +
      "try (?:\\S+ ){0,2}(?:later|in a|shortly)|(?:reload|refresh) th|be (?:right )?back|not responding|domain|session|" +
      "(?:service|content|data|information|system) (?:is |are )?(?:currently )?(?:unavailable|not available|offline)|" +
      "slow down|rate.?limit|too (?:fast|quickly)|high (?:traffic|load)|(?:did ?n.t|did not) (?:load|work)",
    apology:
      "sorry|apolog|oops|whoops|soon|shortly|later|wait|patien|moment|unavailable|offline|hang|hold|back in|not found|upgrad",
    end:
      "filled|closed|ended|expired|sold|withdrawn|discontinued|awarded|cancel|no longer (?:accept|tak|made|offer|hiring)|" +
      "(?:job|position|role|vacancy|posting|offer|listing|product|item) is no longer|not (?:\\S+ )?(?:accepting|hiring)|" +
      "(?:out of|in) stock|postponed|rescheduled|(?:take place|be held) (?:on|in|at)|" +
      "no (?:\\S+ ){0,2}(?:jobs|vacanc|positions|openings|results|items|products|events|tenders|match)",
  },
  de: {
    error: "fehler",
    trouble:
      "nicht (?:geladen|abgerufen|angezeigt|erreichbar|geklappt)|fehlgeschlagen|schief ?ge|technische|wartung|vorübergehend|überlastet|" +
      "später (?:erneut|noch|wieder)|gleich (?:zurück|wieder)",
    apology: "entschuldig|geduld|bald|in kürze|später|nicht (?:verfügbar|gefunden)|hoppla|ups",
    end:
      "besetzt|beendet|abgelaufen|(?:aus)?verkauft|vergeben|geschlossen|abgesagt|eingestellt|zurückgezogen|" +
      "aufgehoben|verschoben|vergriffen|lieferbar|keine (?:\\S+ )?(?:stellen|treffer|ergebnisse|termine|angebote)",
  },
  fr: {
    error: "erreur",
    trouble:
      "impossible d|pas (?:pu )?être (?:affich|charg)|échec|échoué|(?:problème|incident) (?:technique|est survenu)|" +
      "momentanément|temporairement|réessay|mal passé",
    apology: "désolé|excus|bientôt|plus tard|indisponible|introuvable|oups",
    end: "pourvu|clôtur|terminé|expiré|vendu|attribué|annulé|retiré|fermé|reporté|épuisé|rupture de|aucune? (?:offre|résultat|poste)",
  },
  es: {
    error: "error",
    trouble:
      "no se (?:pudo|pudieron|ha podido|han podido|puede)|salió mal|(?:sal)?ido mal|no ha ido bien|mantenimiento|" +
      "temporalmente|más tarde|técnic[oa]s|vuelv[ae] a intentar|inténtelo|inténtalo",
    apology: "lo sentimos|disculp|pronto|en breve|espere|no (?:está )?disponible|no encontrad",
    end:
      "cubiert|cerrad|finalizad|caducad|vendid|adjudicad|retirad|agotad|descatalogad|aplazad|anulad|" +
      "no hay (?:ofertas|vacantes|resultados)",
  },
  pt: {
    error: "erro",
    trouble: "não foi possível|falha|deu errado|correu mal|manutenção|temporariamente|mais tarde|tente novamente",
    apology: "desculp|lamentamos|em breve|aguarde|indisponível|não encontrad",
    end: "preenchid|encerrad|terminad|expirad|esgotad|adiad|descontinuad|nenhuma? (?:vaga|resultado)",
  },
  it: {
    error: "errore",
    trouble:
      "impossibile|non è stato possibile|andato storto|manutenzione|temporaneamente|più tardi|riprov|problem[ai] tecnic",
    apology: "spiacenti|ci scusiamo|presto|a breve|attend|non (?:è )?disponibile|non trovat",
    end:
      "copert[ao]|chius[ao]|scadut|vendut|aggiudicat|annullat|conclus[ao]|esaurit|" +
      "rinviat|revocat|nessuna? (?:offerta|posizione|risultato)",
  },
  nl: {
    error: "fout|foutmelding",
    trouble:
      "niet (?:worden )?(?:geladen|bereikbaar)|mislukt|iets mis|onderhoud|storing|tijdelijk niet|later (?:opnieuw|nog)",
    apology: "excuses|binnenkort|zo terug|geduld|niet (?:beschikbaar|gevonden)",
    end:
      "vervuld|ingevuld|gesloten|verlopen|(?:uit)?verkocht|gegund|geannuleerd|beëindigd|" +
      "ingetrokken|uitgesteld|geen (?:vacatures|resultaten)",
  },
  "sv, da, no": {
    error: "fel|fejl|feil",
    trouble:
      "kun[dn]e i[nk][tk]e|gick inte|gi[kc]?k (?:galt|snett)|underhåll|vedlige?hold|vedlikehold|tillfälligt|midlertidig|senere|senare",
    apology: "beklag|ursäkt|undskyld|snart|straks|strax|hoppsan",
    end: "tillsatt|besat|stängd|lukket|stengt|avslut|afslut|utløpt|udløbet|såld|solgt|inställ|aflyst|avlyst",
  },
  fi: {
    error: "virhe",
    trouble: "epäonnistu|ei voitu|ei onnistu|pieleen|huolto|tilapäisesti|väliaikaisesti|myöhemmin",
    apology: "pahoittel|hups|pian|hetk",
    end: "täytetty|päättynyt|suljettu|myyty|peruttu",
  },
  pl: {
    error: "błąd",
    trouble: "nie udało|nie można|poszło nie tak|techniczn|konserwac|chwilowo|tymczasowo|później",
    apology: "przepraszamy|wkrótce|wracamy|niedostępn|nie znaleziono",
    end: "obsadzon|zakończon|zamknięt|wygasł|sprzedan|wycofan|nieaktualn|unieważnion|anulowan|odwołan|przełożon|brak (?:ofert|wyników)",
  },
  "cs, sk": {
    error: "chyb[aěe]",
    trouble: "nepoda[řr]il|se pokazilo|údržb|dočasně|dočasne|později|neskôr",
    apology: "omlouvá|ospravedlň|brzy|čoskoro|nedostupn",
    end: "obsazen|obsaden|ukončen|uzavřen|prodán|zrušen",
  },
  hu: {
    error: "hiba",
    trouble: "nem sikerült|karbantart|átmenetileg|később",
    apology: "sajnáljuk|elnézés|hamarosan",
    end: "betöltött|lezárult|lejárt|elkelt",
  },
  ro: {
    error: "eroare",
    trouble: "nu s-au? putut|mentenanț|întreținere|mai târziu",
    apology: "ne pare rău|scuze|în curând|indisponibil",
    end: "ocupat|închis|încheiat|expirat|vândut",
  },
  "ru, uk, bg": {
    error: "ошибка|помилка|грешка",
    trouble: "не удалось|не вдалося|пошло не так|пішло не так|технич|техніч|временно|тимчасово|позже|пізніше|по-късно",
    apology: "извин|вибач|скоро|недоступ|не найден|не знайден",
    end: "закрыт|закрит|заверш|продан|отмен[её]н|скасован|в архив|перенес[её]н|в наличии|в наявності",
  },
  el: {
    error: "σφάλμα",
    trouble: "δεν ήταν δυνατ|πήγε στραβά|συντήρησ|προσωρινά|αργότερα",
    apology: "λυπούμαστε|συγγνώμη|σύντομα",
    end: "καλύφθηκε|έληξε|έκλεισε|πωλήθηκε",
  },
  tr: {
    error: "hata",
    trouble: "yüklenemedi|başarısız|ters gitti|sorun oluştu|bakım|geçici olarak|daha sonra",
    apology: "üzgünüz|özür|yakında|bulunamadı",
    end: "doldurul|sona er|kapan|satıldı|iptal",
  },
  id: {
    error: "kesalahan",
    trouble: "gagal|tidak dapat dimuat|pemeliharaan|gangguan|lagi nanti",
    apology: "maaf|segera|tidak (?:tersedia|ditemukan)",
    end: "terisi|ditutup|berakhir|terjual",
  },
  vi: {
    error: "lỗi",
    trouble: "không thể tải|bảo trì|sự cố|tạm thời|lại sau",
    apology: "xin lỗi|không tìm thấy",
    end: "đã (?:đóng|kết thúc|hết|bán)|hết hạn",
  },
  "ar, fa": {
    error: "خطأ|خطا",
    trouble: "تعذر|فشل|(?:ال|لل)?صيانة|مؤقت|لاحق|بعداً",
    apology: "عذر|نعتذر|قريب|غير متاح",
    end: "تم (?:شغل|إغلاق|بيع)|انتهى|انتهت",
  },
  he: {
    error: "שגיאה",
    trouble: "לא ניתן|השתבש|תקלה|ב?תחזוקה|מאוחר יותר",
    apology: "מצטערים|בקרוב",
    end: "אוישה|נסגר|הסתיי|נמכר",
  },
  hi: {
    error: "त्रुटि",
    trouble: "लोड नहीं|गलत हो गया|रखरखाव|बाद में",
    apology: "क्षमा|खेद|जल्द",
    end: "समाप्त|भर (?:गया|चुका)",
  },
};

/** In these scripts, nothing marks where a word begins. */
export const UNSPACED_WORDINGS: Record<string, Wording> = {
  ja: {
    error: "エラー",
    trouble: "失敗|できませんでした|問題が発生|メンテナンス|障害|混み合|一時的|時間をおいて|しばらく",
    apology: "申し訳|お待ち|見つかりません",
    end: "終了|締め切|完売|中止|延期|在庫|売り切|品切",
  },
  zh: {
    error: "错误|錯誤",
    trouble: "失[败敗]|[无無]法(?:加[载載]|[连連]接|[获獲]取)|出[错錯]|[维維][护護]|繁忙|[异異]常|稍[后後]",
    apology: "抱歉|找不到|不可用",
    end: "已(?:招[满滿]|[结結]束|截止|[关關][闭閉]|[过過]期|下架|售|取消)|缺[货貨]|延期",
  },
  ko: {
    error: "오류",
    trouble: "실패|수 없습니다|문제가 발생|점검|일시적|잠시 후",
    apology: "죄송|기다려",
    end: "마감|종료|품절|취소|연기",
  },
  th: { error: "ข้อผิดพลาด", trouble: "ไม่สามารถ|ปรับปรุงระบบ|ชั่วคราว|ภายหลัง", apology: "ขออภัย", end: "ปิดรับ|สิ้นสุด|หมดอายุ" },
};

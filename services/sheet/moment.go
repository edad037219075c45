package sheet

import (
	"regexp"
	"strings"
	"time"

	"almanac/services/table"
)

// moment is a date, a time of day, or both, as written.
type moment struct {
	// parts are the year, month and day, unless the moment is unordered.
	parts     [3]int
	unordered bool // as 01/02/2026: the parts are in the order written
	shortYear bool
	birth     bool // so a short year is not decades ahead
	dotted    bool
	hasDate   bool
	clock     time.Duration
	zoned     bool
	offset    time.Duration
}

// kind returns Date for any date at midnight that has no zone.
func (m moment) kind() table.Type {
	switch {
	case !m.hasDate:
		return table.Time
	case m.zoned:
		return table.Instant
	case m.clock != 0:
		return table.Timestamp
	}
	return table.Date
}

// date returns the day under an order, and whether there is such a day.
func (m moment) date(order string) (year, month, day int, ok bool) {
	year, month, day = m.parts[0], m.parts[1], m.parts[2]
	switch {
	case !m.hasDate:
		return 2000, 1, 1, true
	case !m.unordered:
	case order == MonthFirst:
		month, day, year = m.parts[0], m.parts[1], m.parts[2]
	default:
		day, month, year = m.parts[0], m.parts[1], m.parts[2]
	}
	if m.shortYear && m.birth {
		year = 1930 + (year+70)%100
	} else if m.shortYear {
		year = 1950 + (year+50)%100
	}
	ok = year > 0 && month >= 1 && month <= 12 && day >= 1 &&
		(day <= 28 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day)
	return year, month, day, ok
}

func (m moment) time(order string) time.Time {
	year, month, day, _ := m.date(order)
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Add(m.clock - m.offset)
}

func atoi(digits string) (n int) {
	for i := range len(digits) {
		n = n*10 + int(digits[i]-'0')
	}
	return n
}

// parseMoment reads the form of text; date tells whether the day exists.
func parseMoment(text string) (m moment, ok bool) {
	const shortest, longest = 4, 64
	if len(text) < shortest || len(text) > longest {
		return m, false
	}
	rest, ok := m.readNumericDate(text)
	if !ok {
		if m.readClock(text) {
			return m, !m.zoned
		}
		if m = (moment{}); !strings.ContainsAny(text, "0123456789") {
			return m, false
		}
		if rest, ok = m.readNamedDate(text); !ok {
			return m, false
		}
	}
	m.hasDate = true
	clock := strings.TrimPrefix(strings.TrimLeft(rest, "T ,"), "at ")
	return m, rest == "" || (len(clock) < len(rest) && m.readClock(clock))
}

func (m *moment) readNumericDate(text string) (rest string, ok bool) {
	a, rest := cutDigits(text)
	if a == "" || rest == "" || (rest[0] != '-' && rest[0] != '/' && rest[0] != '.') {
		return "", false
	}
	separator := rest[0]
	b, rest := cutDigits(afterSeparator(rest))
	if b == "" || len(b) > 2 || rest == "" || rest[0] != separator {
		return "", false
	}
	c, rest := cutDigits(afterSeparator(rest))
	switch {
	case len(a) == 4 && (len(c) == 1 || len(c) == 2):
	case len(a) <= 2 && len(c) == 4:
		m.unordered = true
	case len(a) <= 2 && len(c) == 2 && (separator == '/' || len(a)+len(b) == 4): // 1.2.10 is a version
		m.unordered, m.shortYear = true, true
	default:
		return "", false
	}
	m.parts, m.dotted = [3]int{atoi(a), atoi(b), atoi(c)}, separator == '.'
	if m.dotted {
		rest = strings.TrimPrefix(rest, ".")
	}
	return rest, true
}

// afterSeparator also passes the space in 5. 1. 2026.
func afterSeparator(text string) string {
	if rest, spaced := strings.CutPrefix(text, ". "); spaced {
		return rest
	}
	return text[1:]
}

const (
	weekday = `^(?:(?i:mon|tue|wed|thu|fri|sat|sun|dien|mit|don|fre|sam|son|lun|mardi|martes|mer|mié|jeu|jue|ven|vie|sáb|dim|dom)\pL*\.?,? )?`
	dayPart = `(?P<day>\d\d?)(?:st|nd|rd|th|er)?`
)

var namedDates = []*regexp.Regexp{
	regexp.MustCompile(weekday + dayPart + `[-/. ]*(?:de |of )?(?P<month>\pL{3,10})[-/., ]*(?:de )?(?P<year>\d{4}|\d\d)`),
	regexp.MustCompile(weekday + `(?P<month>\pL{3,10})[-/. ]+` + dayPart + `[-/, ]+(?P<year>\d{4}|\d\d)`),
	regexp.MustCompile(`^(?P<year>\d{4})[-/ ](?P<month>\pL{3,10})[-/ ]` + dayPart),
	regexp.MustCompile(`^(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]`),
}

// monthNamed has English, German, French, Spanish, Italian, Portuguese and Dutch names.
var monthNamed = func() map[string]int {
	months := map[string]int{}
	for i, names := range []string{
		"jan january januar janv janvier ene enero gen gennaio janeiro januari",
		"feb february februar févr février febrero febbraio fev fevereiro februari",
		"mar march mär mrz märz mars marzo março mrt maart",
		"apr april avr avril abr abril aprile",
		"may mai mayo mag maggio maio mei",
		"jun june juni juin junio giu giugno junho",
		"jul july juli juil juillet julio lug luglio julho",
		"aug august août ago agosto augustus",
		"sep sept september septembre septiembre set settembre setembro",
		"oct october okt oktober octobre octubre ott ottobre out outubro",
		"nov november novembre noviembre novembro",
		"dec december dez dezember déc décembre dic diciembre dicembre dezembro",
	} {
		for name := range strings.FieldsSeq(names) {
			months[name] = i + 1
		}
	}
	return months
}()

func (m *moment) readNamedDate(text string) (rest string, ok bool) {
	for _, pattern := range namedDates {
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		year, name, day := match[pattern.SubexpIndex("year")], match[pattern.SubexpIndex("month")], match[pattern.SubexpIndex("day")]
		month := monthNamed[strings.ToLower(name)]
		if allDigits(name) {
			month = atoi(name)
		}
		m.parts, m.shortYear = [3]int{atoi(year), month, atoi(day)}, len(year) == 2
		return text[len(match[0]):], month != 0
	}
	return "", false
}

// readClock reads 18:00, 6:00:05.25 PM and the like, with any zone.
func (m *moment) readClock(text string) bool {
	hours, rest := cutDigits(text)
	if half := strings.TrimLeft(rest, " "); m.hasDate && (strings.EqualFold(half, "am") || strings.EqualFold(half, "pm")) {
		rest = ":00" + rest
	}
	if hours == "" || len(hours) > 2 || !strings.HasPrefix(rest, ":") {
		return false
	}
	minutes, rest := cutDigits(rest[1:])
	seconds, fraction := "00", ""
	if strings.HasPrefix(rest, ":") {
		if seconds, rest = cutDigits(rest[1:]); len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') {
			fraction, rest = cutDigits(rest[1:])
		}
	}
	hour, rest := onFullClock(atoi(hours), strings.ToUpper(strings.TrimLeft(rest, " \u202f")))
	if len(minutes) != 2 || len(seconds) != 2 || hour > 23 || atoi(minutes) > 59 || atoi(seconds) > 59 {
		return false
	}
	m.clock = time.Duration(hour*3600+atoi(minutes)*60+atoi(seconds)) * time.Second
	if fraction != "" {
		m.clock += time.Duration(atoi((fraction + "00000")[:6])) * time.Microsecond
	}
	return rest == "" || m.readZone(rest)
}

// onFullClock takes AM or PM from the start of rest.
func onFullClock(hour int, rest string) (int, string) {
	if hour <= 12 && rest != "" {
		for i, suffix := range []string{"AM", "A.M.", "PM", "P.M."} {
			if after, found := strings.CutPrefix(rest, suffix); found {
				return hour%12 + i/2*12, strings.TrimLeft(after, " ")
			}
		}
	}
	return hour, rest
}

func (m *moment) readZone(zone string) bool {
	m.zoned = true
	if zone = strings.TrimPrefix(strings.TrimPrefix(zone, "UTC"), "GMT"); zone == "" || zone == "Z" {
		return true
	}
	digits := strings.Replace(zone[1:], ":", "", 1)
	if (zone[0] != '+' && zone[0] != '-') || !allDigits(digits) || (len(digits) != 2 && len(digits) != 4) {
		return false
	}
	hours, minutes := atoi(digits[:2]), atoi(digits[2:])
	if m.offset = time.Duration(hours*60+minutes) * time.Minute; zone[0] == '-' {
		m.offset = -m.offset
	}
	return hours <= 14 && minutes <= 59
}

const firstSerial = 10000 // in 1927; a smaller number is more likely a year

// numberAsMoment reads 20260131, or a spreadsheet's count of days, in a column that is known to hold dates.
func numberAsMoment(c cell) (moment, bool) {
	if len(c.text) == len("20060102") && allDigits(c.text) {
		return parseMoment(c.text[:4] + "-" + c.text[4:6] + "-" + c.text[6:])
	}
	if n, ok := c.number(point); ok && n.float() >= firstSerial && n.float() < 100000 {
		return parseMoment(fromSerial(n.float(), false).Format(table.TimestampLayout))
	}
	return moment{}, false
}

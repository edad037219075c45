package sheet

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"almanac/services/fault"
)

// maxListDepth is how deep in an object its list of records is looked for.
const maxListDepth = 3

// headingsKey is the key of a list that describes the columns.
var headingsKey = regexp.MustCompile(`(?i)(^|\.)(columns|column_?names|cols|fields|headers?)$`)

// jsonReader turns records into rows. The keys of a nested object become columns such as "address.city".
type jsonReader struct {
	*reader
	decoder     *jsontext.Decoder
	columns     map[string]int
	cells       []cell
	count       int
	isOneObject bool
	ofLists     bool // the records are lists of values, not objects
	// headings are the names that an object gives apart from its rows, as in {"columns": [...], "data": [[...]]}.
	headings []string
}

func (r *reader) openJSON() error {
	if err := r.startSpool(); err != nil {
		return err
	}
	j := &jsonReader{reader: r, columns: map[string]int{}}
	err := j.read()
	if err == nil || isOurs(err) {
		return err
	}
	offset, cause := j.decoder.InputOffset(), err
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, cause = syntax.ByteOffset, syntax.Err
	}
	line, text := r.textAt(offset)
	if strings.HasPrefix(text, "NaN") || strings.Contains(text[:min(len(text), len("-Infinity"))], "Infinity") {
		return fault.New(fault.Invalid, "line %d is not valid JSON, which has no NaN or Infinity; write null instead", line)
	}
	return fault.New(fault.Invalid, "line %d is not valid JSON: %v", line, cause)
}

// textAt returns the line of an offset, and the start of the text there.
func (r *reader) textAt(offset int64) (line int, text string) {
	all, buffer := r.text(), make([]byte, chunkBytes)
	for before := io.LimitReader(all, offset); ; {
		n, err := before.Read(buffer)
		if line += bytes.Count(buffer[:n], []byte("\n")); err != nil {
			start, _ := startOf(all)
			return line + 1, string(start)
		}
	}
}

func (j *jsonReader) read() error {
	j.decoder = jsontext.NewDecoder(j.text())
	if j.decoder.PeekKind() == '{' && !j.namedJSONLines() {
		if err := j.chooseList(); err != nil {
			return err
		}
		j.decoder = jsontext.NewDecoder(j.text())
	}
	if len(j.Sheets) > 0 {
		return j.eachList("", 1, func(key string) error {
			if key == j.Sheet {
				return j.readList(j.readRecord)
			}
			return j.readList(j.decoder.SkipValue)
		})
	}
	for {
		var err error
		switch kind := j.decoder.PeekKind(); {
		case kind == '[' && j.startsList():
			err = j.readList(j.readRecord)
		case kind == 0:
			if _, err = j.decoder.ReadToken(); errors.Is(err, io.EOF) {
				return j.checkRecords()
			}
		default:
			err = j.readRecord()
		}
		if err != nil {
			return err
		}
	}
}

// checkRecords refuses one object of lists or objects, which may be a table in any of several layouts.
func (j *jsonReader) checkRecords() error {
	for key, index := range j.columns {
		if !j.isOneObject || (!strings.Contains(key, ".") && !strings.HasPrefix(row{cells: j.cells}.at(index).text, "[")) {
			return nil
		}
	}
	if len(j.columns) == 0 {
		return nil
	}
	return fault.New(fault.Invalid, `the JSON has no list of records; write it as [{"column": value, ...}, ...]`)
}

// startsList tells a list of records from a line of JSON Lines that is itself a row of values.
func (j *jsonReader) startsList() bool {
	return !j.namedJSONLines() || jsonStart.Match(j.decoder.UnreadBuffer())
}

// chooseList finds the records in a file that is one object, such as {"count": 2, "data": [...]}: the longest list.
func (j *jsonReader) chooseList() error {
	longest := 0
	err := j.eachList("", 1, func(key string) error {
		records, describes := 0, headingsKey.MatchString(key)
		var headings []string
		err := j.readList(func() error {
			kind := j.decoder.PeekKind()
			if kind == '{' || kind == '[' {
				records++
			}
			if !describes || len(headings) > MaxColumns {
				return j.decoder.SkipValue()
			}
			value, err := j.decoder.ReadValue()
			headings = append(headings, headingOf(value))
			return err
		})
		if j.headings == nil {
			j.headings = headings
		}
		if records > 0 {
			j.Sheets = append(j.Sheets, key)
		}
		if records > 0 && (j.Sheet == "" || (records > longest && !describes)) {
			if j.Sheet, longest = key, records; describes {
				longest = 0
			}
		}
		return err
	})
	if j.isOneObject = j.decoder.PeekKind() == 0; err != nil || !j.isOneObject || len(j.Sheets) == 0 {
		j.Sheets, j.Sheet, j.headings = nil, "", nil
		return err
	}
	if _, err := j.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return err
	}
	return j.chooseSheet(j.Sheet)
}

// headingOf reads an item of a list of columns: "city", 2026 or {"name": "city", ...}.
func headingOf(item jsontext.Value) string {
	var named struct{ Name string }
	switch item.Kind() {
	case '"':
		_ = json.Unmarshal(item, &named.Name) // it has just been validated
	case '{':
		_ = json.Unmarshal(item, &named) // a column without a name is numbered
	case '0':
		return string(item)
	}
	return named.Name
}

// eachList calls visit at the start of each list in the object that comes next.
func (j *jsonReader) eachList(prefix string, depth int, visit func(key string) error) error {
	return j.readObject(prefix, func(key string) error {
		switch kind := j.decoder.PeekKind(); {
		case kind == '[':
			return visit(key)
		case kind == '{' && depth < maxListDepth:
			return j.eachList(key+".", depth+1, visit)
		default:
			return j.decoder.SkipValue()
		}
	})
}

// readList reads the list or object that comes next, with one call of item for each of its items.
func (j *jsonReader) readList(item func() error) error {
	_, err := j.decoder.ReadToken()
	for err == nil {
		if kind := j.decoder.PeekKind(); kind == ']' || kind == '}' || kind == 0 {
			_, err = j.decoder.ReadToken()
			break
		}
		err = item()
	}
	return err
}

func (j *jsonReader) readObject(prefix string, member func(key string) error) error {
	return j.readList(func() error {
		key, err := j.decoder.ReadToken()
		if err != nil {
			return err
		}
		return member(prefix + key.String())
	})
}

func (j *jsonReader) readRecord() (err error) {
	j.count++
	j.cells = j.cells[:0]
	kind := j.decoder.PeekKind()
	if j.count == 1 {
		j.ofLists = kind == '['
		j.Keyed = !j.ofLists
	}
	switch {
	case kind == 'n' || kind == 0:
		err = j.decoder.SkipValue()
	case j.ofLists != (kind == '['):
		err = fault.New(fault.Invalid, "record %d is not of the same form as the first; use objects throughout, or lists throughout", j.count)
	case kind == '[':
		err = j.readList(func() error { return j.readCell(len(j.cells)) })
		if j.count == 1 && len(j.headings) > 0 && len(j.headings) == len(j.cells) {
			j.Keyed, j.keys = true, j.headings
		}
	case kind == '{':
		err = j.readObject("", j.readMember)
	default:
		err = j.readMember("value")
	}
	if err != nil {
		return err
	}
	return errors.Join(j.ctx.Err(), j.spool.add(j.count, j.cells))
}

func (j *jsonReader) readMember(key string) error {
	if j.decoder.PeekKind() == '{' {
		return j.readObject(key+".", j.readMember)
	}
	index, known := j.columns[key]
	if !known {
		index = len(j.keys)
		j.columns[key], j.keys = index, append(j.keys, key)
	}
	if index < len(j.cells) && j.cells[index].text != "" {
		return fault.New(fault.Invalid, "record %d has two values for %q; rename one of the keys", j.count, key)
	}
	return j.readCell(index)
}

func (j *jsonReader) readCell(index int) error {
	if index >= MaxColumns {
		return errTooWide("record", j.count)
	}
	var c cell
	if kind := j.decoder.PeekKind(); kind == '[' || kind == '{' {
		value, err := j.decoder.ReadValue()
		if err != nil {
			return err
		}
		value = slices.Clone(value)
		_ = value.Compact() // it has just been validated
		c.text = string(value)
	} else if token, err := j.decoder.ReadToken(); err != nil {
		return err
	} else if kind == '0' {
		c = cell{text: token.String(), origin: stored}
	} else if kind != 'n' {
		c.text = clean(token.String())
	}
	j.cells = put(j.cells, index, c)
	return nil
}

package sheet

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"almanac/services/fault"
)

// workbook reads XLSX straight from its XML. Excelize's streaming reader gives no cell's type or format, and
// takes a damaged sheet for a short one.
type workbook struct {
	parts    map[string]*zip.File // by name in lower case
	sheets   []sheetEntry
	strings  []string
	formats  []numberFormat // by style
	from1904 bool
}

type sheetEntry struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	part  string
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func (r *reader) openWorkbook() error {
	err := r.readWorkbook()
	if err == nil || isOurs(err) {
		return err
	}
	return fault.New(fault.Invalid, "the workbook is damaged (%v); open it in a spreadsheet program and save it again as XLSX", err)
}

func (r *reader) readWorkbook() error {
	book, err := unpackWorkbook(r.content, r.size)
	if err != nil {
		return err
	}
	for _, entry := range book.sheets {
		r.Sheets = append(r.Sheets, entry.Name)
	}
	if err := r.chooseSheet(book.firstTable()); err != nil {
		return err
	}
	part := book.sheets[slices.Index(r.Sheets, r.Sheet)].part
	if err := r.startSpool(); err != nil {
		return err
	}
	merges, err := book.readSheet(part, func(line int, cells []cell) error {
		return cmp.Or(r.ctx.Err(), r.spool.add(line, cells))
	})
	if err != nil {
		return err
	}
	r.rows = fillMerged(r.rows, merges)
	marked, err := book.markedTable(part)
	r.tableStart, r.tableEnd = marked.top, marked.bottom
	return err
}

// chooseSheet sets r.Sheet to the one asked for, or else to guess.
func (r *reader) chooseSheet(guess string) error {
	wanted := cmp.Or(r.options.Sheet, guess)
	index := slices.Index(r.Sheets, wanted)
	if index < 0 {
		index = slices.IndexFunc(r.Sheets, func(name string) bool { return strings.EqualFold(clean(name), clean(wanted)) })
	}
	if index < 0 {
		return fault.InField("sheet", "there is no sheet %q; set sheet to one of %q", wanted, r.Sheets)
	}
	if r.Sheet = r.Sheets[index]; r.options.Sheet == "" && len(r.Sheets) > 1 {
		r.note("only %q was read, of %q; set sheet to read another", r.Sheet, r.Sheets)
	}
	return nil
}

func unpackWorkbook(content io.ReaderAt, size int64) (*workbook, error) {
	archive, err := zip.NewReader(content, size)
	if err != nil {
		return nil, err
	}
	book := &workbook{parts: map[string]*zip.File{}}
	var unpacked uint64
	for _, file := range archive.File {
		// Package zip holds each part to the size that it declares.
		if unpacked += min(file.UncompressedSize64, MaxUnpackedBytes+1); unpacked > MaxUnpackedBytes {
			return nil, fault.New(fault.TooLarge, "the workbook unpacks to more than %d GB; save the sheet as CSV", MaxUnpackedBytes>>30)
		}
		book.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	roots, err := book.related("", "officeDocument")
	switch {
	case err != nil:
		return nil, err
	case book.parts["content.xml"] != nil || book.parts["xl/workbook.bin"] != nil || book.parts["index/document.iwa"] != nil:
		return nil, fault.New(fault.Invalid, "ODS, XLSB and Numbers files cannot be read; save the workbook as XLSX")
	case len(roots) == 0 || !strings.Contains(roots[0].Target, "workbook"):
		return nil, fault.New(fault.Invalid, "this is a ZIP archive or a document, not a workbook; %s", readable)
	}
	root := roots[0].Target
	return book, cmp.Or(book.readIndex(root), book.readStrings(root), book.readStyles(root))
}

func (b *workbook) readIndex(root string) error {
	var index struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheetEntry `xml:"sheets>sheet"`
	}
	worksheets, err := b.related(root, "worksheet")
	if err := cmp.Or(err, b.decode(root, &index)); err != nil {
		return err
	}
	b.from1904 = index.Properties.From1904
	for _, entry := range index.Sheets {
		if at := slices.IndexFunc(worksheets, func(r relationship) bool { return r.ID == entry.ID }); at >= 0 {
			entry.part = worksheets[at].Target
			b.sheets = append(b.sheets, entry)
		}
	}
	if len(b.sheets) == 0 {
		return errEmpty()
	}
	return nil
}

func (b *workbook) readStrings(root string) error {
	parts, err := b.related(root, "sharedStrings")
	if len(parts) == 0 || b.parts[parts[0].Target] == nil {
		return err
	}
	return b.scan(parts[0].Target, maxPartBytes, func(decoder *xml.Decoder, start xml.StartElement) error {
		if start.Name.Local != "si" {
			return nil
		}
		content, err := readContent(decoder)
		b.strings = append(b.strings, cleanXML(content.text))
		return err
	})
}

// firstTable returns the first visible sheet that has a table, passing over covers and notes.
func (b *workbook) firstTable() string {
	enough := errors.New("enough")
	best, bestRank := b.sheets[0].Name, 0
	for _, entry := range b.sheets {
		seen, wide := 0, 0
		// Damage is reported when the sheet is read in full.
		_, _ = b.readSheet(entry.part, func(_ int, cells []cell) error {
			seen++
			if (row{cells: cells}).filled() > 1 {
				wide++
			}
			if seen == headRows {
				return enough
			}
			return nil
		})
		rank := min(seen, 1) + min(wide/2, 1)
		if entry.State != "" && entry.State != "visible" {
			rank = 0
		}
		if rank > bestRank {
			best, bestRank = entry.Name, rank
		}
		if rank == 2 {
			break
		}
	}
	return best
}

// markedTable returns the place of the sheet's Excel table, if it has just one, with a header.
func (b *workbook) markedTable(sheet string) (area, error) {
	tables, err := b.related(sheet, "table")
	if len(tables) != 1 {
		return area{}, err
	}
	var marked struct {
		Ref        string `xml:"ref,attr"`
		HeaderRows string `xml:"headerRowCount,attr"`
		TotalRows  int    `xml:"totalsRowCount,attr"`
	}
	if err := b.decode(tables[0].Target, &marked); err != nil || marked.HeaderRows == "0" {
		return area{}, err
	}
	place := parseArea(marked.Ref)
	place.bottom -= marked.TotalRows
	return place, nil
}

// related returns a part's relationships of one kind, each with the full name of its target.
func (b *workbook) related(part, kind string) ([]relationship, error) {
	dir, name := path.Split(part)
	var all struct {
		Relationships []relationship `xml:"Relationship"`
	}
	if list := dir + "_rels/" + name + ".rels"; b.parts[list] != nil {
		if err := b.decode(list, &all); err != nil {
			return nil, err
		}
	}
	found := slices.DeleteFunc(all.Relationships, func(r relationship) bool { return path.Base(r.Type) != kind })
	for i, r := range found {
		if !path.IsAbs(r.Target) {
			r.Target = path.Join(dir, r.Target)
		}
		found[i].Target = strings.ToLower(strings.TrimPrefix(r.Target, "/"))
	}
	return found, nil
}

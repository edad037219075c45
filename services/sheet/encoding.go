package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"almanac/services/fault"
)

const (
	sampleBytes    = 8 << 10 // as much as the detector looks at
	merelyPossible = 10      // its confidence in an encoding that nothing speaks for, or against
	utf8Name       = "utf-8"
)

func encodingNamed(name string) (encoding.Encoding, bool) {
	named, err := htmlindex.Get(strings.ReplaceAll(name, "GB-", "GB"))
	return named, err == nil && named != encoding.Replacement
}

// text returns the file from its start, as UTF-8.
func (r *reader) text() io.Reader {
	named, _ := encodingNamed(r.Encoding)
	var decoder transform.Transformer = named.NewDecoder()
	if r.Encoding == utf8Name {
		decoder = transform.Nop // bad bytes must reach the parser, which names their line
	}
	return transform.NewReader(r.bytes(), unicode.BOMOverride(decoder))
}

func (r *reader) findEncoding() (err error) {
	name := r.options.Encoding
	if name == "" {
		if name, err = detectEncoding(r.bytes()); err != nil {
			return err
		}
	}
	named, known := encodingNamed(name)
	if !known {
		return fault.InField("encoding", "the file is not UTF-8, and has too few words to tell its encoding; set encoding, for example to windows-1252 for Western text")
	}
	r.Encoding, err = htmlindex.Name(named)
	return err
}

func detectEncoding(content io.Reader) (string, error) {
	sample, err := linesBeyondASCII(content)
	if len(sample) == 0 {
		return utf8Name, err
	}
	// The detector's confidence grows with the count of characters, so a short sample is repeated.
	results, _ := chardet.NewTextDetector().DetectAll(bytes.Repeat(sample, 1+sampleBytes/len(sample)))
	results = slices.DeleteFunc(results, func(result chardet.Result) bool {
		_, known := encodingNamed(result.Charset)
		return !known || result.Confidence == merelyPossible
	})
	if len(results) == 0 {
		return "", err
	}
	// Its ties come in any order, and a file must read the same each time.
	rank := func(result chardet.Result) int {
		return slices.Index([]string{"ISO-8859-1", "windows-1252", "UTF-8"}, result.Charset)
	}
	return slices.MaxFunc(results, func(a, b chardet.Result) int {
		return cmp.Or(a.Confidence-b.Confidence, rank(a)-rank(b), strings.Compare(a.Charset, b.Charset))
	}).Charset, err
}

// linesBeyondASCII gathers the only lines that say anything about the encoding, however far in they are.
func linesBeyondASCII(content io.Reader) (sample []byte, err error) {
	buffer := make([]byte, 0, chunkBytes)
	for err == nil && len(sample) < sampleBytes {
		var n int
		n, err = io.ReadFull(content, buffer[len(buffer):cap(buffer)])
		buffer = buffer[:len(buffer)+n]
		end := len(buffer)
		if last := bytes.LastIndexAny(buffer, "\r\n"); last >= 0 && err == nil {
			end = last + 1
		}
		if beyondASCII(buffer[:end]) {
			for line := range bytes.FieldsFuncSeq(buffer[:end], func(r rune) bool { return r == '\r' || r == '\n' }) {
				if len(sample) < sampleBytes && beyondASCII(line) {
					sample = append(append(sample, line...), '\n')
				}
			}
		}
		buffer = append(buffer[:0], buffer[end:]...)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return sample, err
}

func beyondASCII(text []byte) bool {
	var all byte
	for _, b := range text {
		all |= b
	}
	return all >= utf8.RuneSelf
}

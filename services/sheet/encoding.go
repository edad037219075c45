package sheet

import (
	"bufio"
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

// detectEncoding returns "" if the detector cannot tell.
func detectEncoding(content io.Reader) (string, error) {
	sample, err := linesBeyondASCII(content)
	if err != nil || len(sample) == 0 {
		return utf8Name, err
	}
	// The detector's confidence grows with the count of characters, so a short sample is repeated.
	results, _ := chardet.NewTextDetector().DetectAll(bytes.Repeat(sample, 1+(sampleBytes-1)/len(sample)))
	if len(results) == 0 || results[0].Confidence == merelyPossible {
		return "", nil
	}
	return slices.MaxFunc(results, byConfidence).Charset, nil
}

// byConfidence also orders ties, which the detector gives at random: a file must read the same each time.
func byConfidence(a, b chardet.Result) int {
	common := []string{"ISO-8859-1", "windows-1252", "UTF-8"}
	return cmp.Or(a.Confidence-b.Confidence, slices.Index(common, a.Charset)-slices.Index(common, b.Charset), strings.Compare(a.Charset, b.Charset))
}

// linesBeyondASCII gathers the only lines that say anything about the encoding, however far in they are.
func linesBeyondASCII(content io.Reader) (sample []byte, err error) {
	for lines := bufio.NewReaderSize(content, sampleBytes); len(sample) < sampleBytes; {
		line, err := lines.ReadSlice('\n')
		if beyondASCII(line) {
			sample = append(sample, line...)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
	}
	return sample, nil
}

func beyondASCII(text []byte) bool {
	var all byte
	for _, b := range text {
		all |= b
	}
	return all >= utf8.RuneSelf
}

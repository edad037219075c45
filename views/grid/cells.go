package grid

import (
	"context"
	"fmt"
	"html"
	"io"

	"github.com/a-h/templ"
)

// cells writes the cells of a line. A page may have 50,000, for which a template each would cost more than all the rest.
func cells(all []cell) templ.Component {
	return written(func(out []byte) []byte {
		for _, c := range all {
			if out = append(out, "<td"...); c.class != "" {
				out = append(append(append(out, ` class="`...), c.class...), '"')
			}
			out = append(c.appendContent(append(out, '>')), "</td>"...)
		}
		return out
	})
}

func content(c cell) templ.Component { return written(c.appendContent) }

func written(write func([]byte) []byte) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		_, err := w.Write(write(make([]byte, 0, 256)))
		return err
	})
}

func (c cell) appendContent(out []byte) []byte {
	if c.look.BarTo > c.look.BarFrom {
		class := "bar"
		if c.look.Negative {
			class = "bar negative"
		}
		out = fmt.Appendf(out, `<svg class="%s" aria-hidden="true"><rect x="%.1f%%" width="%.1f%%" height="100%%"/></svg>`,
			class, 100*c.look.BarFrom, 100*(c.look.BarTo-c.look.BarFrom))
	}
	if c.leads {
		out = append(out, "<button>"...)
	}
	if out = append(out, html.EscapeString(c.before)...); c.match != "" {
		out = append(out, "<mark>"+html.EscapeString(c.match)+"</mark>"+html.EscapeString(c.after)...)
	}
	if c.leads {
		out = append(out, "</button>"...)
	}
	if c.meaning != "" {
		out = append(out, `<span class="sr-only"> (`+html.EscapeString(c.meaning)+")</span>"...)
	}
	return out
}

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
			for _, attribute := range c.bar() {
				out = fmt.Appendf(out, ` %s="%s"`, attribute.Key, attribute.Value)
			}
			out = append(c.appendContent(append(out, '>')), "</td>"...)
		}
		return out
	})
}

// bar returns the ends of a cell's data bar in hundredths, for grid.css. An element for each would slow
// a wide page down, and the content security policy allows no style attribute.
func (c cell) bar() (attributes templ.OrderedAttributes) {
	if c.look.BarTo <= c.look.BarFrom {
		return nil
	}
	add := func(key string, value any) { attributes = append(attributes, templ.KV(key, value)) }
	from, to := min(int(100*c.look.BarFrom+0.5), 98), min(int(100*c.look.BarTo+0.5), 99)
	if add("data-to", fmt.Sprintf("%02d", max(to, from+1))); from > 0 {
		add("data-from", fmt.Sprintf("%02d", from))
	}
	if c.look.Negative {
		add("data-negative", "true")
	}
	return attributes
}

func content(c cell) templ.Component { return written(c.appendContent) }

func written(write func([]byte) []byte) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		_, err := w.Write(write(make([]byte, 0, 256)))
		return err
	})
}

func (c cell) appendContent(out []byte) []byte {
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

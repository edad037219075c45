package sheet

// A batch of rows is full at either of these.
const (
	batchCells = 8192
	batchBytes = 1 << 20
)

// batch is some rows with cells of their own, and the error that came after them, if any.
type batch struct {
	rows   []row
	cells  []cell
	failed row
	err    error
}

// ahead yields the same rows, but splits the next ones on another core while these are used.
func ahead(source rows) rows {
	return func(yield func(row, error) bool) {
		const batches = 3
		free, full, stop := make(chan *batch, batches), make(chan *batch, batches), make(chan struct{})
		for range batches {
			free <- &batch{}
		}
		var cause any
		go func() {
			defer close(full)
			defer func() { cause = recover() }()
			fillBatches(source, free, full, stop)
		}()
		defer func() {
			close(stop)
			for open := true; open; { // the file must outlast its reader
				_, open = <-full
			}
			if cause != nil {
				panic(cause) // here, where it costs one request and not the server
			}
		}()
		for b := range full {
			for _, r := range b.rows {
				if !yield(r, nil) {
					return
				}
			}
			if b.err != nil {
				yield(b.failed, b.err)
				return
			}
			free <- b
		}
	}
}

func fillBatches(source rows, free <-chan *batch, full chan<- *batch, stop <-chan struct{}) {
	b, bytes := <-free, 0
	for r, err := range source {
		if err != nil {
			b.failed, b.err = r, err
			break
		}
		start := len(b.cells)
		b.cells = append(b.cells, r.cells...)
		r.cells = b.cells[start:len(b.cells):len(b.cells)]
		b.rows = append(b.rows, r)
		for _, c := range r.cells {
			bytes += len(c.text)
		}
		if len(b.cells)+len(b.rows) < batchCells && bytes < batchBytes {
			continue
		}
		full <- b
		select {
		case b = <-free:
			b.rows, b.cells, bytes = b.rows[:0], b.cells[:0], 0
		case <-stop:
			return
		}
	}
	full <- b
}

package duck

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"unsafe"

	duckdb "github.com/duckdb/duckdb-go-bindings"

	"almanac/services/table"
)

// column reads one column of a result straight from DuckDB's vectors, whose layout is part of its C API.
type column struct {
	text     textFunc
	data     unsafe.Pointer
	validity unsafe.Pointer
	scratch  []byte
	isFloat  bool
}

// textFunc returns a row's canonical text, built on scratch or pointing into the vector, or nil for null.
type textFunc func(scratch []byte, data unsafe.Pointer, row int) []byte

func columnsOf(result *duckdb.Result) ([]column, error) {
	columns := make([]column, duckdb.ColumnCount(result))
	for i := range columns {
		logical := duckdb.ColumnLogicalType(result, duckdb.IdxT(i))
		kind, scale := duckdb.GetTypeId(logical), 0
		if kind == duckdb.TypeDecimal {
			kind, scale = duckdb.DecimalInternalType(logical), int(duckdb.DecimalScale(logical))
		}
		duckdb.DestroyLogicalType(&logical)
		columns[i] = column{text: textOf(kind, scale), scratch: make([]byte, 0, 64), isFloat: kind == duckdb.TypeDouble}
		if columns[i].text == nil {
			return nil, fmt.Errorf("column %s has a type that cannot be sent", duckdb.ColumnName(result, duckdb.IdxT(i)))
		}
	}
	return columns, nil
}

func (c *column) point(vector duckdb.Vector) {
	c.data, c.validity = duckdb.VectorGetData(vector), duckdb.VectorGetValidity(vector)
}

func (c *column) has(row int) bool {
	return c.validity == nil || *at[uint64](c.validity, row/64)&(1<<(row%64)) != 0
}

// overflows reports whether a float among the first rows is not finite. No dataset holds one.
func (c *column) overflows(rows int) bool {
	for row := 0; c.isFloat && row < rows; row++ {
		if f := *at[float64](c.data, row); (math.IsNaN(f) || math.IsInf(f, 0)) && c.has(row) {
			return true
		}
	}
	return false
}

func (c *column) pack(dst []byte, row int) []byte {
	if c.has(row) {
		if text := c.text(c.scratch, c.data, row); text != nil {
			return table.PackText(dst, text)
		}
	}
	return table.Pack(dst, table.Null)
}

func at[T any](data unsafe.Pointer, index int) *T {
	return (*T)(unsafe.Add(data, uintptr(index)*unsafe.Sizeof(*new(T))))
}

func textOf(kind duckdb.Type, scale int) textFunc {
	return map[duckdb.Type]textFunc{
		duckdb.TypeSQLNull:     func([]byte, unsafe.Pointer, int) []byte { return nil },
		duckdb.TypeBoolean:     each(strconv.AppendBool),
		duckdb.TypeTinyInt:     exact[int8](scale),
		duckdb.TypeSmallInt:    exact[int16](scale),
		duckdb.TypeInteger:     exact[int32](scale),
		duckdb.TypeBigInt:      exact[int64](scale),
		duckdb.TypeUBigInt:     each(func(dst []byte, n uint64) []byte { return strconv.AppendUint(dst, n, 10) }),
		duckdb.TypeHugeInt:     each(func(dst []byte, n hugeInt) []byte { return placePoint(n.appendDigits(dst), scale) }),
		duckdb.TypeDouble:      each(table.AppendFloat),
		duckdb.TypeVarchar:     varchar,
		duckdb.TypeDate:        each(appendDate),
		duckdb.TypeTime:        each(appendTime),
		duckdb.TypeTimestamp:   each(appendTimestamp),
		duckdb.TypeTimestampTZ: each(appendInstant),
	}[kind]
}

func each[T any](appendText func([]byte, T) []byte) textFunc {
	return func(scratch []byte, data unsafe.Pointer, row int) []byte {
		return appendText(scratch, *at[T](data, row))
	}
}

func exact[T int8 | int16 | int32 | int64](scale int) textFunc {
	return func(scratch []byte, data unsafe.Pointer, row int) []byte {
		return placePoint(strconv.AppendInt(scratch, int64(*at[T](data, row)), 10), scale)
	}
}

type hugeInt struct {
	lower uint64
	upper int64
}

func (n hugeInt) appendDigits(dst []byte) []byte {
	if n.upper == int64(n.lower)>>63 {
		return strconv.AppendInt(dst, int64(n.lower), 10)
	}
	whole := big.NewInt(n.upper)
	return whole.Lsh(whole, 64).Add(whole, new(big.Int).SetUint64(n.lower)).Append(dst, 10)
}

// placePoint divides an integer's text by 10^scale.
func placePoint(text []byte, scale int) []byte {
	if scale == 0 {
		return text
	}
	start := 0
	if text[0] == '-' {
		start = 1
	}
	for len(text)-start <= scale {
		text = insert(text, start, '0')
	}
	return insert(text, len(text)-scale, '.')
}

func insert(text []byte, index int, char byte) []byte {
	text = append(text, 0)
	copy(text[index+1:], text[index:])
	text[index] = char
	return text
}

// duckString is duckdb_string_t: up to 12 bytes follow the length in place, and longer text is pointed to.
type duckString struct {
	length  uint32
	inlined [12]byte
}

func varchar(_ []byte, data unsafe.Pointer, row int) []byte {
	s := at[duckString](data, row)
	if int(s.length) <= len(s.inlined) {
		return s.inlined[:s.length]
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&s.inlined[4])), s.length)
}

package dataset

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"strings"

	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/sheet"
	"almanac/services/table"
)

// parquetColumn is how a column of an uploaded Parquet file becomes one of ours.
type parquetColumn struct {
	table.Column
	value string // SQL
	lost  string // SQL that is true of a value which cannot be kept, or ""
}

// readParquet fills in the reading of a Parquet file, and returns the SQL that selects its rows.
func readParquet(ctx context.Context, loader *engine.Engine, path string, options sheet.Options, reading *sheet.Reading) (string, error) {
	reading.Keyed = true
	source := engine.ReadParquet(path)
	described, err := table.Collect(loader.Query(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+source+")"))
	if err != nil {
		return "", damaged(ctx, err)
	}
	if len(described) > sheet.MaxColumns {
		return "", fault.New(fault.TooLarge, "the file has %d columns, and a dataset can have %d", len(described), sheet.MaxColumns)
	}
	names := make([]string, len(described))
	for i, row := range described {
		names[i] = row.Values[0].String()
	}
	var columns []parquetColumn
	var refusal error
	for i, name := range sheet.UniqueNames(names) {
		column, err := mapParquetColumn(name, engine.QuoteName(names[i]), described[i].Values[1].String(), options.TypeOf(name))
		if refusal == nil {
			refusal = err
		}
		columns, reading.Columns = append(columns, column), append(reading.Columns, column.Column)
	}
	if err := options.CheckTypes(reading.Columns); err != nil {
		return "", err
	}
	if refusal != nil {
		return "", refusal
	}
	if err := checkPrecision(ctx, loader, path, options); err != nil {
		return "", err
	}
	if err := measureParquet(ctx, loader, source, columns, reading); err != nil {
		return "", err
	}
	items := make([]string, len(columns))
	for i, column := range columns {
		items[i] = fmt.Sprintf("CAST(%s AS %s) AS %s", column.value, engine.TypeOf(reading.Columns[i]), engine.QuoteName(column.Name))
	}
	return fmt.Sprintf("SELECT %s FROM %s", strings.Join(items, ", "), source), nil
}

// parquetTypes are the engine's types that map to ours as they are. Any other, such as an interval, is kept as text.
var parquetTypes = map[string]table.Type{
	"BOOLEAN": table.Boolean, "DOUBLE": table.Float, "DATE": table.Date, "TIME": table.Time, "TIME_NS": table.Time,
	"TIMESTAMP": table.Timestamp, "TIMESTAMP_S": table.Timestamp, "TIMESTAMP_MS": table.Timestamp, "TIMESTAMP_NS": table.Timestamp,
	"TIMESTAMP WITH TIME ZONE": table.Instant,
}

func isNested(engineType string) bool {
	return strings.HasSuffix(engineType, "]") || strings.HasPrefix(engineType, "STRUCT") || strings.HasPrefix(engineType, "MAP")
}

func isInteger(engineType string) bool {
	return strings.HasSuffix(engineType, "INT") || strings.HasSuffix(engineType, "INTEGER")
}

func mapParquetColumn(name, quoted, stored string, chosen table.Type) (parquetColumn, error) {
	c := parquetColumn{Column: table.Column{Name: name}, value: quoted}
	switch base, _, _ := strings.Cut(stored, "("); {
	case isNested(stored):
		c.Type, c.value = table.Text, "to_json("+quoted+")"
	case base == "BLOB": // older writers store text so
		c.Type, c.value = table.Text, "try(decode("+quoted+"))"
	case base == "DECIMAL":
		c.Type = table.Decimal
		if _, _ = fmt.Sscanf(stored, "DECIMAL(%d,%d)", new(int), &c.Scale); c.Scale == 0 {
			c.Type = table.Integer
		}
	case base == "FLOAT": // by way of text, so that 0.1 does not become 0.10000000149
		c.Type, c.value = table.Float, "CAST(CAST("+quoted+" AS VARCHAR) AS DOUBLE)"
	case isInteger(base):
		c.Type = table.Integer
	default:
		c.Type = cmp.Or(parquetTypes[base], table.Text)
	}
	switch {
	case chosen == table.Text:
		c.Column = table.Column{Name: name, Type: table.Text}
	case chosen != "" && chosen != c.Type:
		return c, fault.InField("types", "column %q is stored as %s, and a column of a Parquet file can be changed only to text", name, c.Type)
	case c.Type == table.Float || c.Type.HasDate():
		c.value = fmt.Sprintf("CASE WHEN isfinite(%s) THEN %[1]s END", c.value)
	}
	if c.value != quoted {
		c.lost = fmt.Sprintf("%s IS NOT NULL AND (%s) IS NULL", quoted, c.value)
	}
	return c, nil
}

// checkPrecision refuses decimals that the engine would round to floats unasked.
func checkPrecision(ctx context.Context, loader *engine.Engine, path string, options sheet.Options) error {
	wide, err := table.Collect(loader.Query(ctx, fmt.Sprintf(`SELECT name FROM parquet_schema(%s) WHERE "precision" > %d`, engine.QuoteText(path), table.MaxDigits)))
	if err != nil {
		return damaged(ctx, err)
	}
	for _, row := range wide {
		if name := row.Values[0].String(); options.TypeOf(name) != table.Float {
			return fault.InField("types", "column %q is a decimal of more than %d digits; set its type to float, which keeps 15, or write it with fewer", name, table.MaxDigits)
		}
	}
	return nil
}

// measureParquet counts the rows, each number's digits, and the values that cannot be kept.
func measureParquet(ctx context.Context, loader *engine.Engine, source string, columns []parquetColumn, reading *sheet.Reading) error {
	items := []string{"count(*)"}
	for _, c := range columns {
		switch {
		case c.Type == table.Integer || c.Type == table.Decimal:
			items = append(items, fmt.Sprintf("max(length(split_part(ltrim(CAST(%s AS VARCHAR), '-'), '.', 1)))", c.value))
		case c.lost != "":
			items = append(items, fmt.Sprintf("count(*) FILTER (%s)", c.lost))
		default: // reading every column now tells damage from a fault of ours
			items = append(items, fmt.Sprintf("0 * count(CAST(%s AS VARCHAR) = '')", c.value))
		}
	}
	rows, err := table.Collect(loader.Query(ctx, fmt.Sprintf("SELECT %s FROM %s", strings.Join(items, ", "), source)))
	if err != nil {
		return damaged(ctx, err)
	}
	reading.Rows, _ = strconv.ParseInt(rows[0].Values[0].String(), 10, 64)
	for i, c := range columns {
		switch measured, _ := strconv.Atoi(rows[0].Values[i+1].String()); {
		case c.Type == table.Integer || c.Type == table.Decimal:
			reading.Columns[i].Digits = min(max(measured, 1)+c.Scale, table.MaxDigits)
		case measured > 0 && c.Type == table.Text:
			return fault.New(fault.Invalid, "column %q holds bytes that are not text; leave it out of the file", c.Name)
		case measured > 0:
			reading.Notes = append(reading.Notes, fmt.Sprintf("column %q has NaN or infinity in %d of its rows, which are left empty", c.Name, measured))
		}
	}
	return nil
}

// damaged blames the file for an error of the engine, whose text is not for users: it names paths on the server.
func damaged(ctx context.Context, err error) error {
	if ctx.Err() != nil || fault.Is(err, fault.Unavailable) || fault.Is(err, fault.TooLarge) {
		return err
	}
	slog.Warn("a Parquet upload could not be read", "error", err)
	return fault.New(fault.Invalid, "the Parquet file is damaged, cut short or encrypted; write it again")
}

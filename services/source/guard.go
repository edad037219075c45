package source

import (
	"context"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
)

// A guard's error holds outgrown and the column's name in hexadecimal, which needs no quoting in any dialect.
const outgrown = "almanac_outgrown_"

var outgrownName = regexp.MustCompile(outgrown + `((?:[0-9a-f]{2})+)`)

func outgrownColumn(message string) (string, bool) {
	found := outgrownName.FindStringSubmatch(message)
	if found == nil {
		return "", false
	}
	name, err := hex.DecodeString(found[1])
	return string(name), err == nil
}

// guard makes the fields whose types came from their values fail on a value that no longer fits. A plan relies on a
// number's scale, and would round it in silence. Whole numbers in a key are spared, so that their indexes serve.
func (d *Database) guard(ctx context.Context, tableName string, fields []field) error {
	if !slices.ContainsFunc(fields, func(f field) bool { return f.guard != "" }) {
		return nil
	}
	tables, err := d.named(ctx, []string{tableName})
	if err != nil {
		return err
	}
	keyed := slices.Clone(tables[tableName].Key)
	for _, reference := range tables[tableName].References {
		keyed = append(keyed, reference.Columns...)
	}
	for i, f := range fields {
		if isKey := f.Type.IsNumber() && f.Scale == 0 && slices.Contains(keyed, f.Name); f.guard != "" && !isKey {
			fields[i].convert = fmt.Sprintf(f.guard, "%[1]s", f.Scale, outgrown+hex.EncodeToString([]byte(f.Name)))
		}
	}
	return nil
}

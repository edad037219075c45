package source

import "context"

// Keys returns the primary keys of tables, by their names as From has them. Anything else has none.
func (d *Database) Keys(ctx context.Context, names []string) (map[string][]string, error) {
	keys := map[string][]string{}
	if d.keys == "" {
		return keys, nil
	}
	schemas, err := d.Schemas(ctx)
	if len(schemas) == 0 {
		return nil, err
	}
	listed := map[string][]Table{}
	for _, name := range names {
		parts, _ := SplitName(name)
		if len(parts) == 1 {
			parts = []string{schemas[0], parts[0]}
		} else if len(parts) != 2 {
			continue
		}
		if _, known := listed[parts[0]]; !known {
			if listed[parts[0]], err = d.Tables(ctx, parts[0]); err != nil {
				return nil, err
			}
		}
		for _, t := range listed[parts[0]] {
			if t.Name == parts[1] {
				keys[name] = t.Key
			}
		}
	}
	return keys, nil
}

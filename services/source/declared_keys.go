package source

import "context"

// Keys returns the primary keys of tables, by their names as From has them. Anything else has none.
func (d *Database) Keys(ctx context.Context, names []string) (map[string][]string, error) {
	tables, err := d.named(ctx, names)
	keys := map[string][]string{}
	for name, t := range tables {
		keys[name] = t.Key
	}
	return keys, err
}

// named finds tables with their keys, in a product that declares any.
func (d *Database) named(ctx context.Context, names []string) (map[string]Table, error) {
	found := map[string]Table{}
	if d.keys == "" {
		return found, nil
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
				found[name] = t
			}
		}
	}
	return found, nil
}

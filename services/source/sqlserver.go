package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	mssql "github.com/microsoft/go-mssqldb"
	"github.com/microsoft/go-mssqldb/msdsn"

	"almanac/services/fault"
	"almanac/services/table"
)

var sqlServer = particulars{
	scheme:  "sqlserver",
	syntax:  syntax{quotes: `["'`, parameters: "@", nested: true},
	connect: connectSQLServer, says: sqlServerSays, fields: sqlServerFields,
	first: "SELECT TOP %[2]d * FROM %[1]s AS r",
	atOrPast: func(quoted string, column table.Column) string {
		as := map[table.Type]string{table.Float: "float", table.Date: "date", table.Timestamp: "datetime2", table.Instant: "datetimeoffset"}
		return quoted + " >= CAST(@p1 AS " + cmp.Or(as[column.Type], fmt.Sprintf("decimal(%d,%d)", column.Digits, column.Scale)) + ")"
	},

	version: "SELECT CAST(SERVERPROPERTY('ProductVersion') AS nvarchar(128))",
	schemas: `SELECT name FROM sys.schemas s WHERE EXISTS (SELECT 1 FROM sys.objects o WHERE o.schema_id = s.schema_id AND o.type IN ('U', 'V'))
		ORDER BY CASE WHEN name = SCHEMA_NAME() THEN 0 ELSE 1 END, name`,
	tables: "SELECT name, CASE type WHEN 'V' THEN 1 ELSE 0 END FROM sys.objects WHERE type IN ('U', 'V') AND is_ms_shipped = 0 AND SCHEMA_NAME(schema_id) = @p1",
	keys: `SELECT OBJECT_NAME(owner), id, COL_NAME(owner, part), OBJECT_SCHEMA_NAME(target), OBJECT_NAME(target), COL_NAME(target, target_part) FROM (
			SELECT i.object_id, 0, c.column_id, NULL, NULL, c.key_ordinal FROM sys.indexes i
			JOIN sys.index_columns c ON c.object_id = i.object_id AND c.index_id = i.index_id WHERE i.is_primary_key = 1 AND c.key_ordinal > 0
			UNION ALL
			SELECT parent_object_id, constraint_object_id, parent_column_id, referenced_object_id, referenced_column_id, constraint_column_id
			FROM sys.foreign_key_columns
		) AS k (owner, id, part, target, target_part, place) WHERE OBJECT_SCHEMA_NAME(owner) = @p1 ORDER BY owner, id, place`,
}

func connectSQLServer(ctx context.Context, to target) (session, error) {
	config, err := msdsn.Parse("sqlserver://" + to.hostAndPort()) // for the driver's defaults
	if err != nil {
		return nil, err
	}
	config.Database, config.User, config.Password, config.AppName, config.DisableRetry = to.Database, to.User, to.password, "Almanac", true
	config.Encryption, config.TLSConfig = msdsn.EncryptionDisabled, to.tls()
	if config.TLSConfig != nil {
		config.Encryption, config.TLSConfig.DynamicRecordSizingDisabled = msdsn.EncryptionRequired, true // the server wants a record for each packet
	}
	s, err := openSession(ctx, mssql.NewConnectorConfig(config), sqlServerSays)
	if err != nil {
		return nil, err
	}
	s.rollBack = true
	return s, nil
}

func sqlServerSays(err error) (string, bool) {
	const deadlock, fatalClass = 1205, 17
	said, _ := errors.AsType[mssql.Error](err)
	return said.Message, said.Number == deadlock || said.Class >= fatalClass
}

func sqlServerFields(ctx context.Context, s session, query string) (_ []field, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the driver's answer to a CLR type that it does not know
			err = fault.New(fault.Invalid, "a column has a type that cannot be read (%v); leave it out in a SQL dataset", cause)
		}
	}()
	return declaredFields(sqlServerField)(ctx, s, query)
}

var sqlServerIntegers = map[string]int{"TINYINT": 3, "SMALLINT": 5, "INT": 10, "BIGINT": 19}

func sqlServerField(typeName string, digits, scale int) field {
	switch typeName {
	case "BIT":
		return plain(table.Boolean)
	case "TINYINT", "SMALLINT", "INT", "BIGINT":
		return exact(sqlServerIntegers[typeName], 0)
	case "DECIMAL":
		return exact(digits, scale)
	case "MONEY":
		return exact(19, 4)
	case "SMALLMONEY":
		return exact(10, 4)
	case "FLOAT":
		return plain(table.Float)
	case "REAL": // its text has six digits: take those if they are the value, as 0.1 is, and else all of them
		return converted(table.Float, "CASE WHEN CAST(CAST(%[1]s AS varchar(30)) AS real) = %[1]s THEN CAST(CAST(%[1]s AS varchar(30)) AS float) ELSE CAST(%[1]s AS float) END")
	case "DATE":
		return plain(table.Date)
	case "TIME":
		return plain(table.Time)
	case "DATETIME2", "SMALLDATETIME":
		return plain(table.Timestamp)
	case "DATETIME": // it counts in 300ths of a second, and is always shown in milliseconds
		return converted(table.Timestamp, "CAST(%[1]s AS datetime2(3))")
	case "DATETIMEOFFSET":
		return plain(table.Instant)
	case "VARCHAR", "NVARCHAR", "TEXT", "NTEXT":
		return plain(table.Text)
	case "CHAR", "NCHAR":
		return converted(table.Text, "RTRIM(%[1]s)")
	case "UNIQUEIDENTIFIER":
		return converted(table.Text, "LOWER(CAST(%[1]s AS char(36)))")
	case "XML", "HIERARCHYID":
		return converted(table.Text, "CAST(%[1]s AS nvarchar(max))")
	default:
		return field{}
	}
}

package table

import (
	"encoding/binary"
	"errors"
)

// Packed values follow each other with nothing between: a varint that is 0 for null and else the text's length
// plus one, then the text. Rows cross from the engine, and rest in stored results, in this form.

var errDamaged = errors.New("packed values are damaged")

// Pack appends v in packed form.
func Pack(dst []byte, v Value) []byte {
	if !v.set {
		return append(dst, 0)
	}
	return append(binary.AppendUvarint(dst, uint64(len(v.text))+1), v.text...)
}

// PackText appends the value with that canonical text, in packed form.
func PackText(dst, text []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))+1), text...)
}

// Unpack fills values from the start of packed, without copying their text, and returns the rest.
func Unpack(packed string, values []Value) (string, error) {
	for i := range values {
		if packed == "" {
			return "", errDamaged
		}
		size, width := uint64(packed[0]), 1
		if size >= 0x80 {
			size, width = binary.Uvarint([]byte(packed[:min(len(packed), binary.MaxVarintLen64)]))
		}
		if width <= 0 || size > uint64(len(packed)-width)+1 {
			return "", errDamaged
		}
		packed = packed[width:]
		values[i] = Null
		if size > 0 {
			values[i], packed = Value{packed[:size-1], true}, packed[size-1:]
		}
	}
	return packed, nil
}

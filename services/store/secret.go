package store

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"almanac/services/fault"
)

const minSecretLength = 32

// SecretKey returns the installation's 32-byte key. It comes from the given text or, when that is "",
// from the file secret-key in dataDir, which is made on first need. The file's text serves as given text too.
func SecretKey(dataDir, given string) ([]byte, error) {
	source := "the secret key"
	if given == "" {
		source = filepath.Join(dataDir, "secret-key")
		text, err := os.ReadFile(source)
		if errors.Is(err, fs.ErrNotExist) {
			text, err = createSecret(source)
		}
		if err != nil {
			return nil, fmt.Errorf("secret key: %w", err)
		}
		given = strings.TrimSpace(string(text))
	}
	if length := utf8.RuneCountInString(given); length < minSecretLength {
		return nil, fault.New(fault.Invalid, "%s has %d characters, and needs %d or more", source, length, minSecretLength)
	}
	key := sha256.Sum256([]byte(given))
	return key[:], nil
}

// createSecret links a finished file into place, so that processes which race all read the winner's key.
func createSecret(file string) ([]byte, error) {
	folder := filepath.Dir(file)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	temp, err := os.CreateTemp(folder, ".secret-key-*")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	_, err = temp.WriteString(rand.Text() + rand.Text() + "\n")
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return nil, err
	}
	if err := os.Link(temp.Name(), file); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	if err := flushFolder(folder); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

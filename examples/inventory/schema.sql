-- Makes stock.db: sqlite3 stock.db < schema.sql
PRAGMA page_size = 512;
CREATE TABLE stock (item TEXT PRIMARY KEY, quantity INTEGER NOT NULL CHECK (quantity >= 0));
CREATE TABLE reservations (item TEXT NOT NULL, quantity INTEGER NOT NULL, day TEXT NOT NULL);
INSERT INTO stock VALUES ('bolts', 100), ('hinges', 12), ('brackets', 0);

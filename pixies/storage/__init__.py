"""What is kept in a data folder. The modules of rows work inside a transaction of `Database`."""

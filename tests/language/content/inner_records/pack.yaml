name: inner-records
version: 1.0.0

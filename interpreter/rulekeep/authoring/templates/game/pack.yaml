# yaml-language-server: $schema=.rulekeep/pack.schema.json
name: $name
version: 0.1.0
title: $title
policy: careful

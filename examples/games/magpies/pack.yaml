name: magpies
version: 1.0.0
title: Magpies
description: Two magpies bid in secret for seven trinkets.
rivals: magpies
policy: thrifty

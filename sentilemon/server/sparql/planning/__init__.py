"""Rewrite a query so that the engine, which keeps no statistics, answers it quickly.

`planner` is the way in, and keeps a plan for each shape of query, whatever its `constants`. `parser` reads a query
into the tree of `syntax`. `estimates` says how many triples a pattern has, and `searches` turns filters into index
searches. `ordering` finds the cheapest sequence of the `steps` that the engine can be made to take, and `sorting`
speeds up ORDER BY.
"""

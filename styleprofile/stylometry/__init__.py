"""Style at four levels (surface, lexical, syntactic, semantic), after Verma and Srinivasan."""

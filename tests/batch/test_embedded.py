def test_a_real_model_translates_a_file_and_is_not_asked_twice(ownvoice, write, read):
    write("a.txt", ["The train leaves at 6.", "1987", "The house is very small."])
    command = "batch", "a.txt", "--to", "de", "--out", "out", "--model", "hf:google-t5/t5-small"
    assert ownvoice(*command).exit_code == 0
    train, year, house = read("out/a.txt")
    assert ("Zug" in train, year, "Haus" in house) == (True, "1987", True)
    assert "2 from an earlier run · 0 requests" in ownvoice(*command).stderr

import grimp


def test_no_module_imports_itself_through_others():
    graph = grimp.build_graph("pcadesk", cache_dir=None)
    pairs = ((module, other) for module in graph.modules for other in graph.find_modules_directly_imported_by(module))
    assert [(module, other) for module, other in pairs if graph.chain_exists(other, module)] == []

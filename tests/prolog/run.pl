/** <module> Runs every test of the pack

    swipl -g main -t halt tests/prolog/run.pl

The exit status is not 0 if a test fails or anything prints a warning.
*/

:- use_module(library(plunit)).
:- set_prolog_flag(on_error, status).
:- set_prolog_flag(on_warning, status).

:- prolog_load_context(directory, Tests),
   directory_file_path(Tests, '../..', Relative),
   absolute_file_name(Relative, Root),
   asserta(user:file_search_path(repository, Root)),
   asserta(user:file_search_path(library, repository(prolog))),
   directory_file_path(Tests, 'test_*.pl', Pattern),
   expand_file_name(Pattern, Files),
   load_files(Files, []).

main :-
    run_tests,
    statistics(errors, 0),
    statistics(warnings, 0).

:- module(version_space_bridge,
          [ answer/2                    % +Request, -Reply
          ]).

/** <module> The one predicate that Python calls

A request is the text of a term `Dropped-Job`. `Dropped` lists what Python has let go
of since its last request. A process first gets the job start(Role), which loads the module that
does all its later jobs, by its start/0 and job/3: a file in bridge/.

A reply is `=` and the job's result, or `!` and the message for the error that it threw.

Only text crosses the bridge, because that is what both janus and pyswip pass faithfully and fast.
*/

:- dynamic role_module/1.

%!  answer(+Request:text, -Reply:string) is det.
%
%   Reply is the outcome of the job in Request. Never fails and never throws.

answer(Request, Reply) :-
    (   catch(request_result(Request, Result), Error, true)
    ->  (   var(Error)
        ->  string_concat("=", Result, Reply)
        ;   error_text(Error, Text),
            string_concat("!", Text, Reply)
        )
    ;   Reply = "!the job failed"
    ).

request_result(Request, Result) :-
    term_to_atom(Dropped-Job, Request),
    job_result(Job, Dropped, Result).

job_result(start(Role), _, "") :-
    !,
    atom_concat('bridge/', Role, File),
    module_property(version_space_bridge, file(Here)),
    absolute_file_name(File, Path, [relative_to(Here), file_type(prolog), access(read)]),
    strictly(use_module(Path, [])),
    module_property(Module, file(Path)),
    assertz(role_module(Module)),
    Module:start.
job_result(Job, Dropped, Result) :-
    role_module(Module),
    Module:job(Job, Dropped, Result).

error_text(said(Text), Text) :-
    !.
error_text(error(resource_error(_), Context), Text) :-
    is_dict(Context, stack_overflow),
    !,
    format(string(Text), "Stack limit (~D KB) exceeded: is there an endless recursion?",
           [Context.stack_limit]).
error_text(error(Formal, Context), Text) :-
    catch(phrase(prolog:translate_message(error(Formal, Context)), Lines), _, fail),
    !,
    lines_text(Lines, Text).
error_text(Ball, Text) :-
    format(string(Text), "Unhandled exception: ~W", [Ball, [quoted(true), max_depth(12)]]).

lines_text(Lines, Text) :-
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)).


%!  strictly(:Load) is det.
%
%   Call Load, then throw the errors that it printed. Loading a file only prints them.

:- public strictly/1.
:- meta_predicate strictly(0).
:- dynamic printed/1.

strictly(Load) :-
    setup_call_cleanup(
        asserta((user:thread_message_hook(Error, error, Lines) :- hold_back(Error, Lines)), Hook),
        once(Load),
        erase(Hook)),
    findall(Text, retract(printed(Text)), Texts),
    (   Texts == []
    ->  true
    ;   atomic_list_concat(Texts, All),
        throw(said(All))
    ).

hold_back(Error, Lines) :-
    (   Error \= error(syntax_error(_), _),     % which gives its own place
        source_location(File, Line)
    ->  lines_text(['~w:~d: '-[File, Line]|Lines], Text)
    ;   lines_text(Lines, Text)
    ),
    assertz(printed(Text)).
